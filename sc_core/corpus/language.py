"""All that depends on the language: its code and its spelling."""

import re
import string
import unicodedata

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from sc_core.runtime.errors import UserError

LEMMATISED = sorted(SUPPORTED_LANGUAGES)

_FULL_WIDTH = {
    chr(code): chr(code - 0xFEE0) for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()
}
_LIGATURES = {each: unicodedata.normalize("NFKC", each) for each in "ﬀﬁﬂﬃﬄﬅﬆĲĳ"}
_OLD_LETTERS = str.maketrans({**_FULL_WIDTH, **_LIGATURES, "ſ": "s", "ꝛ": "r", "\u0364": "\u0308"})
_LEMMATISER_CODES = {"no": "nb", "bs": "hbs", "hr": "hbs", "sr": "hbs"}
_DOTLESS_I = str.maketrans("Iİ", "ıi")


def language_code(text: str) -> str:
    found = re.fullmatch(r"([a-z]{2,3})([-_]\w+)?", text.strip().lower())
    if not found:
        raise UserError(f"Language must be a code such as en or de, not {text!r}.")
    return found[1]


def modernise(text: str) -> str:
    """Spell text as models do: composed accents, and no ligature, long s or superscript e."""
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


def is_in_dictionary(form: str, language: str) -> bool:
    code = lemmatiser_code(language)
    return code in SUPPORTED_LANGUAGES and simplemma.is_known(modernise(form), code)
