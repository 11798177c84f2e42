"""Splitting running text into sentences."""

import re
from functools import lru_cache

import numpy as np
import simplemma

MAX_SENTENCE_CHARACTERS = 20_000
# Stands where a file leaves words out, as COHA does for copyright.
BLANK = "[…]"
STOPS = (".", "?", "!")
CLOSERS = (")", "]", "”")
CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_LINE_END = re.compile(r"\n(?<!\w[-‐¬⸗]\n)")
_AFTER_HYPHEN = re.compile(r"\n(?<=\w[-‐¬⸗]\n)(?!\n)")
_LONGEST_SENTENCE = re.compile(
    rf"\S.{{0,{MAX_SENTENCE_CHARACTERS - 1}}}(?= |$)|\S{{{MAX_SENTENCE_CHARACTERS}}}"
)
_UNSPACED_STOP = re.compile(r"[。！？]+[」』”’）]*")
_INVISIBLE = re.compile("[\x00\xad\u200b\u2060\ufeff]")
_BLANKED = re.compile(r"@(?: @){2,}")
_SPLIT_CLITIC = re.compile(
    rf" (?=(?i:{'|'.join(CLITICS).replace(chr(39), '[’' + chr(39) + ']')})\s)"
)
# Not one of an ellipsis's dots.
_SPACED_STOP = re.compile(r" \. (?<![.\s] \. )(?![.,;])")
_SPACED_CLOSERS = re.compile(r'(?:[)\]”"](?: |$))+')
_WIDEST_WRAP = 120


def split_sentences(text: str, language: str) -> list[str]:
    """Split text into sentences with single spaces."""
    text = _UNSPACED_STOP.sub("\\g<0>\n\n", _INVISIBLE.sub("", unwrapped(text)))
    tidy = _BLANKED.sub(BLANK, "\n\n".join(" ".join(line.split()) for line in text.split("\n")))
    if language == "en":
        tidy = _SPLIT_CLITIC.sub("", tidy + "\n")
    sentences: list[str] = []
    is_tokenised = " . " in tidy
    for paragraph in tidy.split("\n\n") if is_tokenised else [tidy]:
        found = simplemma.split_sentences(paragraph, language)
        sentences += _split_at_spaced_stops(found, language) if is_tokenised else found
    return [
        part
        for whole in sentences
        for part in (
            _LONGEST_SENTENCE.findall(whole) if len(whole) > MAX_SENTENCE_CHARACTERS else (whole,)
        )
    ]


def unwrapped(text: str) -> str:
    """Put each paragraph on one line, if the text is hard-wrapped. Any line end then closes one."""
    if not is_hard_wrapped(text):
        return _AFTER_HYPHEN.sub(" ", text)
    return "\n\n".join(part.replace("\n", " ") for part in _PARAGRAPH_BREAK.split(text))


def joined_lines(text: str, blank_lines_count: bool = True) -> str:
    """Join each paragraph's lines. One that ends in a hyphen stays, so that it can be mended."""
    paragraphs = _PARAGRAPH_BREAK.split(text) if blank_lines_count else [text]
    return "\n\n".join(_LINE_END.sub(" ", paragraph) for paragraph in paragraphs)


def is_hard_wrapped(text: str) -> bool:
    """Tell whether many lines stop in mid-sentence, just short of one narrow margin."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    closed = sum(line.endswith(STOPS) for line in lines)
    if len(lines) < 2 or closed > 0.8 * len(lines) or not re.search(r"[.,;?!]", text):
        return False
    widths = [len(line) for line in lines]
    usual, margin = np.quantile(widths, (0.7, 0.98))
    return bool(margin <= _WIDEST_WRAP and usual >= 0.85 * margin)


def _split_at_spaced_stops(pieces: list[str], language: str) -> list[str]:
    """Finish splitting a paragraph in which a tokeniser has set the punctuation apart."""
    parts = []
    for piece in pieces:
        start = 0
        for stop in _SPACED_STOP.finditer(piece):
            if _can_end(piece[piece.rfind(" ", 0, stop.start()) + 1 : stop.start()], language):
                parts.append(piece[start : stop.end() - 1])
                start = stop.end()
        parts.append(piece[start:])
    sentences: list[str] = []
    quotes = 0
    for part in parts:
        closers = found[0] if sentences and (found := _SPACED_CLOSERS.match(part)) else ""
        # Within a paragraph, every second quotation mark closes.
        closers = '"'.join(closers.split('"')[: 1 + quotes % 2])
        quotes += part.count('"')
        if closers:
            sentences[-1] += " " + closers.strip()
        if rest := part[len(closers) :]:
            sentences.append(rest)
    return sentences


@lru_cache(2**16)
def _can_end(word: str, language: str) -> bool:
    """Tell whether a stop after this word ends a sentence, unlike one after Mr or an initial."""
    return len(simplemma.split_sentences(f"{word}. Xx", language)) > 1 or not word[-1:].isalnum()
