"""Words of a corpus that look like a given one: its other spellings, and its misprints."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sc_core.corpus.index import Corpus
from sc_core.corpus.language import capitalises_nouns, fold, modernise
from sc_core.corpus.period import Period
from sc_core.corpus.query import Query
from sc_core.corpus.spellings import is_likely_variant, sound_key
from sc_core.corpus.surroundings import NO_WORD, Surroundings
from sc_core.corpus.vocabulary import function_words
from sc_core.corpus.word_types import lower_forms, types_of
from sc_core.runtime.memory import remembered

_MOST_OFFERED = 6
_MOST_EDITS = 3
_SHORTEST_PART = 2
# A word is printed rightly far more often than it is misprinted.
_TIMES_COMMONER = 3


def spelling_variants(periods: Sequence[Period], query: Query) -> list[str]:
    """List likely other spellings of a word that the periods have, the commonest first."""
    counts: Counter[str] = Counter()
    for period in periods:
        for variant in _variants(period.corpus, query):
            counts[variant] += period.count(variant)
    return [variant for variant, count in counts.most_common(_MOST_OFFERED) if count]


def joined_with(query: Query, variants: Iterable[str]) -> str:
    """Write the query that finds a word under these spellings too, in the same class."""
    tag = query.spellings[0].word_class.upper()
    return "|".join([query.text, *(f"{each}_{tag}" if tag else each for each in variants)])


def better_fits(period: Period, use: Surroundings) -> set[str]:
    """Find commoner content words, one letter away, that occur between a use's neighbours."""
    corpus, form = period.corpus, fold(use.form)
    forms, found = lower_forms(corpus), set()
    own = period.type_counts[list(forms.get(form, ()))].sum()
    lemmas = {fold(corpus.lemmas[number]) for number in forms.get(form, ())}
    for other in set(_near(corpus, form, 1)) - function_words(corpus.language):
        types = list(forms[other])
        # An ending more or less, as in möcht and möchte, is the writer's choice.
        is_same = (
            other[:-1] == form or form[:-1] == other or fold(corpus.lemmas[types[0]]) in lemmas
        )
        if is_same or period.type_counts[types].sum() < _TIMES_COMMONER * own:
            continue
        places = corpus.positions(types).clip(1, len(corpus.token_type) - 2)
        for neighbour, step in ((use.left.type, -1), (use.right.type, 1)):
            if neighbour != NO_WORD:
                places = places[corpus.token_type[places + step] == neighbour]
        if len(places):
            found.add(other)
    return found


def _variants(corpus: Corpus, query: Query) -> list[str]:
    words = [s.lemma for s in query.spellings if not s.is_exact and "*" not in s.lemma]
    own = {number for word in words for number in types_of(corpus, word)}
    typed, forms = set(map(fold, words)), lower_forms(corpus)
    found = []
    for word in sorted(typed | {fold(corpus.forms[number]) for number in own}):
        for other in _near(corpus, word, _MOST_EDITS if word in typed else 1):
            number = min(forms[other], key=lambda each: not corpus.forms[each].islower())
            if number not in own and _is_variant(corpus, word, number, word in typed):
                lemma = corpus.lemmas[number]
                is_lemma_alike = any(is_likely_variant(each, fold(lemma)) for each in typed)
                found.append(lemma if is_lemma_alike else modernise(corpus.forms[number]))
    for word in typed:
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1) if word.isalpha() else ()
        found += [f"{word[:n]}-{word[n:]}" for n in cuts if word[:n] in forms and word[n:] in forms]
    return [variant for variant in dict.fromkeys(found) if fold(variant) not in typed]


def _is_variant(corpus: Corpus, word: str, number: int, is_typed: bool) -> bool:
    """Accept what sounds alike, and looser likenesses only from outside the dictionary."""
    form, own = corpus.forms[number], lower_forms(corpus).get(word, {})
    # A form that is never in lower case is a name, unless the word is one too.
    is_name = not (form.islower() or capitalises_nouns(corpus.language))
    if is_name and any(corpus.forms[each].islower() for each in own):
        return False
    if is_typed and not corpus.unknown.isdisjoint([number, *own]):
        return is_likely_variant(word, fold(form))
    return sound_key(word) == sound_key(form)


@remembered(256)
def _near(corpus: Corpus, word: str, edits: int) -> list[str]:
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import extract

    found = extract(
        word, _form_list(corpus), scorer=Levenshtein.distance, score_cutoff=edits, limit=None
    )
    return [form for form, distance, _ in found if distance and form.isalpha()]


@remembered(4)
def _form_list(corpus: Corpus) -> list[str]:
    return list(lower_forms(corpus))
