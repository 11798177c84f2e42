"""Spellings that are likely to be one word, such as Thür and Tür, or vertue and virtue."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from sc_core.corpus.language import fold

# What printers and spelling reforms have changed, in the languages written in Latin letters.
_SAME_SOUND = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"[-'’]", ""),
        (r"th", "t"),
        (r"ph", "f"),
        (r"ck|c(?![ehiy])|qu?", "k"),
        (r"c(?=[eiy])|z", "s"),
        (r"[yj]", "i"),
        (r"v", "u"),
        (r"ou(?=r)", "o"),
        (r"ie", "i"),
        (r"([^aeiou])\1", r"\1"),
    )
]


@lru_cache(maxsize=100_000)
def sound_key(word: str) -> str:
    """Reduce a word to what its old and new spellings have in common."""
    key = unicodedata.normalize("NFKD", fold(word).casefold())
    for pattern, plain in _SAME_SOUND:
        key = pattern.sub(plain, key)
    return key


def is_likely_variant(word: str, other: str) -> bool:
    """Tell whether two words in lower case sound alike, or differ only as old print often does.

    That is by a final e, by one vowel, or by an f that was read for a long s.
    """
    a, b = (sound_key(each).removesuffix("e") for each in (word, other))
    if a == b or re.sub(r"f(?!$)", "s", word) == re.sub(r"f(?!$)", "s", other):
        return True
    differences = [{x, y} for x, y in zip(a, b, strict=False) if x != y]
    return len(a) == len(b) > 3 and len(differences) == 1 and differences[0] <= set("aeiou")


def respell(forms: Sequence[str], lemmas: Sequence[set[str]]) -> dict[str, str]:
    """Map each lemma that the corpus never writes to the spelling that it does write, if any.

    `lemmas` has those of each form. A dictionary gives Schloss for Schlösser even in a corpus
    that always writes Schloß.
    """
    written = set(map(fold, forms))
    unwritten = {lemma for each in lemmas for lemma in each if fold(lemma) not in written}
    alike = defaultdict(list)
    for form, of_form in zip(forms, lemmas, strict=True):
        for lemma in of_form:
            if lemma in unwritten and sound_key(lemma) == sound_key(form):
                alike[lemma].append(fold(form).capitalize() if lemma[0].isupper() else fold(form))
            elif lemma != (modern := lemma.replace("ß", "ss")) and modern in unwritten:
                alike[modern].append(lemma)
    return {lemma: min(spellings) for lemma, spellings in alike.items()}
