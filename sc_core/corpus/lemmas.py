"""A form's dictionary form, which can depend on its word class: lives is life or live."""

import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from sc_core.corpus.classes import WordClass, class_of_tags
from sc_core.corpus.language import capitalises_nouns, lemmatiser_code, lower, modernise
from sc_core.corpus.lexicon import lexicon

# A form's lemma under each word class, in the order of `WordClass`.
Readings = tuple[str, ...]

_DIGRAPHS = str.maketrans({"æ": "ae", "œ": "oe", "Æ": "Ae", "Œ": "Oe"})


def dictionary_lemma(form: str, language: str) -> str:
    """Return simplemma's one lemma for a form, or the form itself in a language that it lacks."""
    form = _spelled_out(modernise(form), language)
    if not capitalises_nouns(language):
        form = lower(form, language)
    elif form.isupper():
        form = form.capitalize()
    code = lemmatiser_code(language)
    return simplemma.lemmatize(form, code) if code in SUPPORTED_LANGUAGES else form


def lemmatise(form: str, language: str, tags: str = "") -> tuple[str, Readings]:
    """Return a form's likeliest lemma, and its readings if they differ from each other.

    The form's own tags settle the matter, if they name a content class.
    """
    form, usual = _spelled_out(modernise(form), language), dictionary_lemma(form, language)
    attested = lexicon(language).lemmas.get(lower(form, language), {})
    if capitalises_nouns(language):
        known = _by_capital(form, usual, language)
    elif language == "en":
        known = _english(form, usual, attested)
    else:
        # A small treebank shows that a form has a reading, but not that it lacks the usual one.
        known = attested if usual in attested.values() else _beside(usual, attested)
    if not known:
        return usual, ()
    commonest = [known[each] for each in attested if each in known and not form[0].isupper()]
    likeliest = next(iter(commonest), usual if usual in known.values() else None)
    likeliest = likeliest or known.get(WordClass.VERB) or next(iter(known.values()))
    if as_name := known.get(WordClass.NOUN) or known.get(WordClass.ADJ):
        known = {**known, WordClass.PROPN: as_name}
    readings = tuple(known.get(each, likeliest) for each in WordClass)
    if tags and class_of_tags(tags) != WordClass.OTHER:
        return readings[class_of_tags(tags)], ()
    return likeliest, readings if len(set(readings)) > 1 else ()


def marked_lemma(form: str, language: str) -> str:
    """Return the lemma of a concordance's keyword: simplemma's, unless that is no reading of it."""
    usual, (likeliest, readings) = dictionary_lemma(form, language), lemmatise(form, language)
    return usual if usual in readings else likeliest


def is_unknown(form: str, language: str) -> bool:
    """Tell whether a language has a dictionary, and it lacks this form."""
    form, code = lower(modernise(form), language), lemmatiser_code(language)
    if language == "en":
        # Unlike simplemma's, this dictionary has no old spellings such as shew.
        import lemminflect

        return not (lemminflect.getAllLemmas(form) or form in lexicon("en").function_words)
    return code in SUPPORTED_LANGUAGES and not simplemma.is_known(form, code)


def _spelled_out(form: str, language: str) -> str:
    """Write Cæsar and mediæval as English and Latin now do. Elsewhere æ and œ are letters."""
    return form.translate(_DIGRAPHS) if language in ("en", "la") and not form.isascii() else form


def _by_capital(form: str, usual: str, language: str) -> dict[WordClass, str]:
    """Read Macht as the noun or, as it may be at the start of a sentence, as machen."""
    uncapitalised = dictionary_lemma(form.lower(), language)
    if form.islower() or usual.islower() or not uncapitalised.islower():
        return {}
    if not simplemma.is_known(form.lower(), lemmatiser_code(language)):
        return {}
    return dict.fromkeys(WordClass, uncapitalised) | {WordClass.NOUN: usual}


def _english(form: str, usual: str, attested: dict[WordClass, str]) -> dict[WordClass, str]:
    import lemminflect

    known: dict[WordClass, str] = {}
    if form.lower() in lexicon("en").function_words:
        return known
    for name, lemmas in lemminflect.getAllLemmas(form.lower()).items():
        each = WordClass.__members__.get(name, WordClass.VERB)
        # A plural with a sense of its own, such as funds, stays with its singular.
        preferred = (attested.get(each, ""), usual if form.endswith("s") else "")
        known[each] = next((p for p in preferred if p in lemmas and p != form.lower()), lemmas[0])
    # A participle stays with its verb, unless it may be part of a name.
    if form.islower() and WordClass.VERB in known and form.endswith(("ed", "ing")):
        known.pop(WordClass.ADJ, None)
    return known


def _beside(usual: str, attested: dict[WordClass, str]) -> dict[WordClass, str]:
    return dict.fromkeys(WordClass, usual) | attested if attested else {}
