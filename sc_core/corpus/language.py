"""All that depends on the language: spelling and sentences."""

import re
import string
import unicodedata

import numpy as np
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from sc_core.runtime.errors import UserError

MAX_SENTENCE_CHARACTERS = 20_000
LEMMATISED = sorted(SUPPORTED_LANGUAGES)

_FULL_WIDTH = {
    chr(code): chr(code - 0xFEE0) for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()
}
_OLD_LETTERS = str.maketrans({**_FULL_WIDTH, "ſ": "s", "ꝛ": "r", "\u0364": "\u0308"})
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,40})[-‐¬\xad][ \t]*\n[ \t]*([^\W\d_]+)")
_LONGEST_SENTENCE = re.compile(
    rf"\S.{{0,{MAX_SENTENCE_CHARACTERS - 1}}}(?= |$)|\S{{{MAX_SENTENCE_CHARACTERS}}}"
)
_UNSPACED_STOP = re.compile(r"[。！？]+[」』”’）]*")
_INVISIBLE = re.compile("[\x00\xad\u200b\u2060\ufeff]")
_LEMMATISER_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
_DOTLESS_I = str.maketrans("Iİ", "ıi")
_WIDEST_WRAP = 120


def language_code(text: str) -> str:
    found = re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", text.strip().lower())
    if not found:
        raise UserError(f"Language must be a code such as en or de, not {text!r}.")
    return found[1]


def modernise(text: str) -> str:
    """Spell text as models do: composed accents, and no long s, superscript e or wide letters."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_OLD_LETTERS))


def fold(word: str) -> str:
    """Return the spelling under which words are matched."""
    return modernise(word).lower()


def lower(word: str, language: str) -> str:
    """Put a word into lower case, in which Turkish I is ı."""
    return word.translate(_DOTLESS_I).lower() if language in ("tr", "az") else word.lower()


def without_punctuation(text: str) -> str:
    return text.strip(string.punctuation + "“”‘’„«»…") or text


def detect(texts: list[str]) -> str:
    """Return the ISO 639 code of the language, judged from passages spread over the texts."""
    import py3langid

    text = " ".join(texts)
    passages = (text[at : at + 200] for at in range(0, len(text), max(200, len(text) // 100)))
    return str(py3langid.classify(modernise(" ".join(passages)))[0])


def lemmatiser_code(language: str) -> str:
    return _LEMMATISER_CODES.get(language, language)


def capitalises_nouns(language: str) -> bool:
    return language in ("de", "lb")


def split_sentences(text: str, language: str) -> list[str]:
    """Split text into sentences with single spaces.

    A line end closes a sentence, unless the text is hard-wrapped.
    """
    is_wrapped = _is_hard_wrapped(text)
    if re.search(r"[-‐¬\xad][ \t]*\n", text):
        text = _BROKEN_WORD.sub(lambda parts: _mended(parts[1], parts[2], language), text)
    text = _UNSPACED_STOP.sub("\\g<0>\n\n", _INVISIBLE.sub("", text))
    paragraphs = _PARAGRAPH_BREAK.split(text) if is_wrapped else text.split("\n")
    tidy = "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
    sentences = []
    for sentence in simplemma.split_sentences(tidy, language):
        if len(sentence) > MAX_SENTENCE_CHARACTERS:
            sentences += _LONGEST_SENTENCE.findall(sentence)
        else:
            sentences.append(sentence)
    return sentences


def _mended(before: str, after: str, language: str) -> str:
    """Join a word broken at a line end. The hyphen stays in old-world, whose parts are words."""
    code = lemmatiser_code(language)

    def is_word(form: str) -> bool:
        return code in SUPPORTED_LANGUAGES and simplemma.is_known(modernise(form), code)

    is_compound = after[0].isupper() != before[-1].isupper() or (is_word(before) and is_word(after))
    return before + "-" * (is_compound and not is_word(before + after)) + after


def _is_hard_wrapped(text: str) -> bool:
    """Tell whether many lines stop in mid-sentence, just short of one narrow margin."""
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    closed = sum(line.endswith((".", "?", "!")) for line in lines)
    if len(lines) < 2 or closed > 0.8 * len(lines) or not re.search(r"[.,;?!]", text):
        return False
    widths = [len(line) for line in lines]
    usual, margin = np.quantile(widths, (0.7, 0.98))
    return bool(margin <= _WIDEST_WRAP and usual >= 0.85 * margin)
