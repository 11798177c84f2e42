"""The words that a model would put in a use's place."""

import json
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from sc_core.corpus.document import Passage
from sc_core.corpus.language import fold, modernise
from sc_core.embed import models
from sc_core.embed.backends.network import one_load_at_a_time
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.paths import cache_folder
from sc_core.runtime.progress import Progress
from sc_core.runtime.storage import prune, replacing

# For a use's key: its substitutes and their probabilities.
Substitutes = dict[int, dict[str, float]]

_GUESSES = 20
_SUBWORDS_EACH_SIDE = 20
_USES_AT_ONCE = 8
_MAX_CACHE_BYTES = 50_000_000
# The one loaded model is hooked while it runs.
_one_at_a_time = threading.Lock()


def _known(model: str, word: str) -> Substitutes:
    with suppress(OSError, ValueError):
        known = json.loads((cache_folder("substitutes") / _file_name(model, word)).read_bytes())
        return {int(key): guesses for key, guesses in known.items()}
    return {}


def substitutes(
    model: str, word: str, uses: Mapping[int, Passage], progress: Progress
) -> Substitutes:
    """Return all the word's known substitutes, by use.

    Those of `uses` are among them if the model is on this computer and can guess.
    """
    known = _known(model, word)
    missing = [key for key in uses if key not in known]
    if not missing or not (folder := models.on_this_computer(model)):
        return known
    progress("Looking for misprints", 0, 0)
    with _one_at_a_time:
        if (loaded := _load(folder)) is None:
            return known
        for at in range(0, len(missing), _USES_AT_ONCE):
            keys = missing[at : at + _USES_AT_ONCE]
            known |= dict(zip(keys, _guess(*loaded, [uses[key] for key in keys]), strict=True))
            progress("Looking for misprints", at, len(missing))
    prune(cache_folder("substitutes"), _MAX_CACHE_BYTES)
    with replacing(cache_folder("substitutes") / _file_name(model, word)) as draft:
        draft.write_text(json.dumps(known, separators=(",", ":")))
    return known


def _file_name(model: str, word: str) -> str:
    return f"{cache_key('substitutes', models.revision(model), fold(word))}.json"


@lru_cache(maxsize=1)
def _load(folder: Path) -> tuple[Any, Any] | None:
    """Load a model and its tokenizer, or return None if it has no head for guessing.

    None is remembered, unlike an error, so such a model is tried only once.
    """
    with one_load_at_a_time, suppress(UserError):
        from sc_core.embed.masked_lm import load_masked_lm

        return load_masked_lm(folder)
    return None


def _guess(model: Any, tokenizer: Any, passages: list[Passage]) -> list[dict[str, float]]:
    import torch

    from sc_core.embed.masked_lm import logits_at, padded

    def subwords(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False, split_special_tokens=True))

    def masked(passage: Passage) -> list[int]:
        left, _, right = map(modernise, passage.parts())
        before, after = subwords(left.rstrip()), subwords(right)
        middle = [*before[-_SUBWORDS_EACH_SIDE:], tokenizer.mask_token_id]
        return [
            tokenizer.cls_token_id,
            *middle,
            *after[:_SUBWORDS_EACH_SIDE],
            tokenizer.sep_token_id,
        ]

    def whole_words(chances: list[float], tokens: list[int]) -> dict[str, float]:
        words = (tokenizer.decode([token]).strip() for token in tokens)
        guesses = zip(words, tokens, chances, strict=True)
        return {w: round(p, 3) for w, t, p in guesses if w.isalpha() and subwords(f" {w}") == [t]}

    ids, present = padded([masked(passage) for passage in passages], tokenizer.pad_token_id)
    with torch.inference_mode():
        best = (
            logits_at(model, ids, present, ids == tokenizer.mask_token_id).softmax(1).topk(_GUESSES)
        )
    return list(map(whole_words, best.values.tolist(), best.indices.tolist()))
