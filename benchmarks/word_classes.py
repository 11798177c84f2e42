"""The word-class heads' figures in docs/accuracy.md."""

from functools import cache
from pathlib import Path

import numpy as np
from common import run_parts

from sc_core.corpus.classes import CONTENT, WordClass
from sc_core.corpus.treebanks import read_treebanks
from sc_core.embed import head_fit
from sc_core.embed.head import Head, find_head
from sc_core.embed.head_fit import MULTILINGUAL, Tagged
from sc_core.embed.models import model_for
from sc_core.embed.recipe import Recipe


@cache
def read(data: Path, part: str, language: str, model: str) -> Tagged:
    return head_fit.read_tagged(model, treebanks(data, part)[language])


@cache
def treebanks(data: Path, part: str) -> dict:
    return read_treebanks(data / "ud_treebanks.zip", part)


def accuracy(head: Head, language: str, tagged: Tagged) -> str:
    given = head.classify(tagged.states)[:, head.variant(language)]
    given, true = (
        np.where(c == WordClass.PROPN, WordClass.NOUN, c) for c in (given, tagged.classes)
    )
    is_content = np.isin(true, CONTENT)
    kept_out = ~np.isin(given[~is_content], CONTENT)
    right = (given == true)[is_content].mean()
    return f"content words {right:.3f}, others kept out {kept_out.mean():.3f}"


def shipped(data: Path) -> None:
    for language in treebanks(data, "test"):
        for model in dict.fromkeys([model_for(language), MULTILINGUAL]):
            tagged = read(data, "test", language, model)
            print(language, model, accuracy(find_head(Recipe(model)), language, tagged), flush=True)


def left_out(data: Path) -> None:
    """Each language in turn stands for one that has no treebank."""
    languages = list(treebanks(data, "dev"))
    for language in languages:
        others = [read(data, "dev", each, MULTILINGUAL) for each in languages if each != language]
        head = head_fit.as_head(MULTILINGUAL, {"": head_fit.fit_for_any_language(others)})
        print(
            language,
            accuracy(head, language, read(data, "test", language, MULTILINGUAL)),
            flush=True,
        )


if __name__ == "__main__":
    run_parts(__doc__, [shipped, left_out])
