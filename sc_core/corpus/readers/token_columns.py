"""Which columns of a token-a-line file hold the form, the lemma and the tag."""

import html
import re
from collections.abc import Callable, Sequence
from itertools import permutations

from sc_core.corpus.annotation import Word

TAG = re.compile(r"<(/?)([A-Za-z_][\w:.-]*|!--|\?)([^\t]*)>")
LINES_TO_GUESS_FROM = 3000
NO_LEMMA = ("_", "<unknown>", "@card@", "\0")
_DECLARED = re.compile(r"positional-attributes:([^>]*?)-->")
_LEMPOS = re.compile(r"(?<=.)-[a-z]$")


def column_reader(top: list[str]) -> Callable[[str], Word]:
    """Make a function that reads a line's form, lemma and tag, from a file's first lines."""
    rows = [line.split("\t") for line in top if line and not TAG.fullmatch(line)]
    rows = [row for row in rows if any(map(str.isalpha, "".join(row[:2])))]
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 1
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    word, lemma, tag = _declared(top) or _guessed(columns)
    is_lempos = lemma is not None and _share(_LEMPOS.search, columns[lemma]) > 0.9

    def read(line: str) -> Word:
        row = line.split("\t")
        form, base, tags = (
            html.unescape(row[at]).strip() if at is not None and at < len(row) else ""
            for at in (word, lemma, tag)
        )
        # Korp lists alternatives as |one|other|, and taggers have their words for "no idea".
        base = (_LEMPOS.sub("", base) if is_lempos else base).strip("|").split("|")[0]
        return form, "" if base in NO_LEMMA else base, tags

    return read


def _declared(top: list[str]) -> tuple[int, int | None, int | None] | None:
    """Return the columns of the form, the lemma and the tag, if the file declares them."""
    found = _DECLARED.search("\n".join(top))
    names = [name.strip("/") for name in found[1].split()] if found else []
    word, lemma, tag = (
        next((names.index(name) for name in usual if name in names), None)
        for usual in (("word", "form"), ("lemma", "lempos"), ("upos", "pos", "tag"))
    )
    return None if word is None else (word, lemma, tag)


def _guessed(columns: Sequence[Sequence[str]]) -> tuple[int, int | None, int | None]:
    """Guess which columns hold the form, the lemma and the tag.

    Forms and lemmas are the two columns that begin alike; forms are the more varied.
    """
    textual = [
        n
        for n, column in enumerate(columns)
        if _share(lambda v: any(map(str.isalpha, v)), column) > 0.5
    ]

    def fit(pair: tuple[int, ...]) -> tuple[float, int]:
        word, lemma = (columns[n] for n in pair)
        both = [(a, b) for a, b in zip(word, lemma, strict=True) if a and b]
        is_tag = _share(str.isupper, lemma) > 0.9
        alike = 0 if is_tag else _share(lambda two: two[0][:2].lower() == two[1][:2].lower(), both)
        # A column of lower-cased forms is a lemma column only if there is no other.
        is_copy = all(a.lower() == b.lower() for a, b in both)
        return min(alike, 0.5) - 0.1 * is_copy, len(set(word)) - len(set(lemma))

    best = max(permutations(textual, 2), key=fit, default=None)
    word, lemma = best if best and fit(best)[0] >= 0.4 else (None, None)
    rest = [n for n in textual if n not in (word, lemma)]
    if word is None:
        word = max(rest, key=lambda n: len(set(columns[n])), default=0)
    tags = (n for n in rest if n != word and _share(lambda v: len(v) < 12, columns[n]) > 0.9)
    return word, lemma, min(tags, key=lambda n: -_share(str.isupper, columns[n]), default=None)


def _share(test: Callable[..., object], values: Sequence[object]) -> float:
    return sum(bool(test(value)) for value in values) / max(len(values), 1)
