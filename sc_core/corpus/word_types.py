"""Which of a corpus's types a single word stands for, and in which word classes."""

from collections import defaultdict
from fnmatch import filter as matching
from typing import NamedTuple

from sc_core.corpus.classes import ANY_CLASS, WordClass, as_bits
from sc_core.corpus.index import Corpus
from sc_core.corpus.language import capitalises_nouns, lower, modernise
from sc_core.runtime.memory import remembered

# For a type's number, the classes in which its tokens are the word, as bits.
Types = dict[int, int]

_MODIFIERS = as_bits([WordClass.ADJ, WordClass.ADV])


class _Names(NamedTuple):
    # By lower-case spelling.
    forms: dict[str, Types]
    lemmas: dict[str, Types]
    # By their own spelling, where a capital makes another word.
    cased_lemmas: dict[str, Types]


def types_of(corpus: Corpus, word: str, is_exact: bool = False) -> Types:
    """Find a lemma's types or, if no form has this lemma, the types that are spelled so."""
    names, plain = _names(corpus), lower(word, corpus.language)
    if "*" in word:
        # Only the asterisk is special.
        pattern = plain.replace("[", "[[]").replace("?", "[?]")
        table = names.forms if is_exact else names.lemmas
        return joined([table[name] for name in matching(table, pattern)])
    as_form = names.forms.get(plain, {})
    if is_exact:
        is_cased = capitalises_nouns(corpus.language) and word[:1].isupper()
        return {n: c for n, c in as_form.items() if corpus.forms[n][0].isupper() or not is_cased}
    as_lemma = names.cased_lemmas.get(word) or names.lemmas.get(plain)
    if capitalises_nouns(corpus.language) and word.islower() and word not in names.cased_lemmas:
        # Typed without a capital, zug finds Zug, and schloß both the noun and the verb's form.
        return joined([as_lemma or {}, as_form])
    if not as_lemma:
        return as_form
    # Whoever types best wants it as an adjective too, though its lemma is then good.
    readings = {n: corpus.readings[n] for n in as_form if n in as_lemma and n in corpus.readings}
    graded = [n for n in readings if readings[n][WordClass.ADJ] != readings[n][WordClass.VERB]]
    return joined([as_lemma, dict.fromkeys(graded, _MODIFIERS)])


def joined(found: list[Types]) -> Types:
    together: Types = {}
    for types in found:
        for number, classes in types.items():
            together[number] = together.get(number, 0) | classes
    return together


def lemmas_of(corpus: Corpus, number: int) -> dict[str, int]:
    """Return each lemma that a type can have, with the classes in which it has it."""
    if (readings := corpus.readings.get(number)) is None:
        return {corpus.lemmas[number]: ANY_CLASS}
    return {
        lemma: as_bits(each for each in WordClass if readings[each] == lemma)
        for lemma in dict.fromkeys(readings)
    }


def lower_forms(corpus: Corpus) -> dict[str, Types]:
    return _names(corpus).forms


@remembered(4)
def _names(corpus: Corpus) -> _Names:
    names = _Names(defaultdict(dict), defaultdict(dict), defaultdict(dict))
    language = corpus.language
    for number, form in enumerate(corpus.forms):
        names.forms[lower(modernise(form), language)][number] = ANY_CLASS
        for lemma, classes in lemmas_of(corpus, number).items():
            types = names.lemmas[lower(lemma, language)]
            types[number] = types.get(number, 0) | classes
            if capitalises_nouns(language):
                names.cased_lemmas[lemma][number] = classes
    for modern, spelled in corpus.respelled.items():
        for table, key in ((names.lemmas, str.lower), (names.cased_lemmas, str)):
            if key(spelled) in table:
                table.setdefault(key(modern), table[key(spelled)])
    return _Names(*map(dict, names))
