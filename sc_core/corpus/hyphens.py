"""Mending words that print broke at the end of a line, as the corpus itself spells them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby, pairwise

from sc_core.corpus.document import Document, runs
from sc_core.corpus.language import fold, is_in_dictionary
from sc_core.corpus.lexicon import lexicon
from sc_core.corpus.sentences import is_hard_wrapped, joined_lines

# So much of the corpus is held at once, and asked how it spells a word.
_CHARACTERS_AT_ONCE = 20_000_000
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f]){1,40}"
_HYPHEN = r"[-‐¬\xad⸗]"
_BREAK = re.compile(rf"{_HYPHEN}(?<=[^\W\d_].|[\u0300-\u036f].)(\s+|(?<=¬))({_LETTERS})?")
# A page number or a running head may stand between the two halves.
_ACROSS_PAGES = re.compile(
    rf"[ \t]*\n\s*(?:(?:(?=[^\n]*\d)[^\n]{{1,80}}|[^\na-z]{{1,80}})\n\s*){{1,3}}?({_LETTERS})"
)
_LAST_WORD = re.compile(rf"{_LETTERS}\Z")
_COMPOUND = re.compile(rf"{_LETTERS}(?:[-‐]{_LETTERS})*{_HYPHEN}?")
_PUNCTUATION = ".,;:!?()\"'“”‘’"
# As in pre- and post-war.
_CONJUNCTIONS = ("and", "or", "und", "oder", "och", "og", "eller")
_SOLID_COMPOUNDS = ("de", "nl", "sv", "da", "no", "nb", "nn", "is", "fi", "hu")


def with_words_mended(documents: Iterable[Document], language: str) -> Iterator[Document]:
    mend = partial(_mended, language=language)
    for are_whole, alike in groupby(documents, lambda each: bool(each.annotated or each.excerpt)):
        yield from (iter if are_whole else mend)(alike)


def _mended(documents: Iterable[Document], language: str) -> Iterator[Document]:
    for run in runs(documents, _CHARACTERS_AT_ONCE):
        mender = Mender([document.text for document in run], language)
        for document in run:
            text = mender.mended(document.text)
            yield document if text is document.text else replace(document, text=text)


class Mender:
    """Goes by how some texts spell a word where it is whole, and then by a dictionary."""

    def __init__(self, texts: list[str], language: str) -> None:
        self._texts, self._language = texts, language

    def mended(self, text: str) -> str:
        pieces, done = [], 0
        for found in _BREAK.finditer(text):
            start = found.start()
            before = _LAST_WORD.search(text, max(0, start - 40), start)
            if start >= done and before and (mend := self._mend(before[0], found)):
                pieces += [text[done:start], mend[0]]
                done = mend[1]
        if not pieces:
            return text
        whole = "".join([*pieces, text[done:]])
        # Its joined lines no longer show that it was wrapped.
        return joined_lines(whole) if is_hard_wrapped(text) else whole

    def _mend(self, before: str, found: re.Match[str]) -> tuple[str, int] | None:
        """Return what to put between the halves and where the second begins, if they are halves."""
        gap, after = found[1], found[2]
        link = self._attested_link(before, after) if after else None
        if link is None and (far := _ACROSS_PAGES.match(found.string, found.start() + 1)):
            far_link = self._attested_link(before, far[1])
            if far_link is not None and far[1].islower() and not (after or "").islower():
                return far_link, far.start(1)
        # After a space or a blank line, a plain hyphen may well be a dash.
        is_break = gap.count("\n") == 1 or "\f" in gap or found[0][0] in "¬\xad⸗"
        if link is None and after and is_break and after not in _CONJUNCTIONS:
            link = "-" * self._seems_a_compound(before, after)
        is_doubtful = not is_break and after and self._may_be_a_dash(before, after)
        return None if link is None or is_doubtful else (link, found.start(2))

    def _attested_link(self, before: str, after: str) -> str | None:
        solid, hyphenated = before + after, f"{before}-{after}"
        if self._counts[fold(hyphenated)] > self._counts[fold(solid)]:
            return "-"
        if after[0].isupper() != before[-1].isupper():
            return None
        if self._counts[fold(solid)]:
            return ""
        if self._is_listed(hyphenated) and self._is_word(before) and self._is_word(after):
            return "-"
        return "" if self._is_listed(solid) else None

    def _seems_a_compound(self, before: str, after: str) -> bool:
        if after[0].isupper() != before[-1].isupper():
            return True
        are_words = self._is_word(before) and self._is_word(after)
        return are_words and self._language not in _SOLID_COMPOUNDS

    def _may_be_a_dash(self, before: str, after: str) -> bool:
        """Tell whether the halves could be two words of a sentence, as in "high- or low"."""
        is_function_word = after in (*_CONJUNCTIONS, *lexicon(self._language).function_words)
        return is_function_word and self._is_word(before)

    def _is_word(self, form: str) -> bool:
        # A second half is counted once where it stands.
        return self._is_listed(form) or self._counts[fold(form)] > 1

    def _is_listed(self, form: str) -> bool:
        return is_in_dictionary(form, self._language)

    @cached_property
    def _counts(self) -> Counter[str]:
        """Count the whole words, and each two that a hyphen joins."""
        written, counts = Counter[str](), Counter[str]()
        for text in self._texts:
            written.update(text.split())
        for token, count in written.items():
            if (bare := token.strip(_PUNCTUATION)).isalpha():
                counts[fold(bare)] += count
                continue
            for compound in _COMPOUND.findall(fold(token)):
                parts = re.split(_HYPHEN, compound)
                for name in map("-".join, pairwise(parts)) if len(parts) > 1 else parts:
                    counts[name] += count
        return counts
