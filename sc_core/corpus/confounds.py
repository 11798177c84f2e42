"""Signs in a word's sentences that its score may come from something other than meaning."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sc_core.corpus.language import fold
from sc_core.corpus.period import Period
from sc_core.corpus.tokens import WORD
from sc_core.corpus.uses import Uses
from sc_core.corpus.vocabulary import function_words

_DIGITS = re.compile(r"\d+")
_CHARACTERS_AROUND = 50


class _Use(NamedTuple):
    form: str
    # Up to three words on each side, in lower case, with all numbers alike.
    before: tuple[str, ...]
    after: tuple[str, ...]
    # The function word just before it, if any.
    lead: str
    document: int


_PeriodUses = Sequence[_Use]


def _differ(by_period: Sequence[Sequence[Hashable]], by: float) -> bool:
    """Tell whether the share `by` of one period's values must move to match the other's.

    What sampling noise alone would move does not count.
    """
    a, b = by_period
    if not a or not b:
        return False
    count_a, count_b = Counter(a), Counter(b)
    moved = sum(abs(count_a[key] / len(a) - count_b[key] / len(b)) for key in {*a, *b}) / 2
    kinds = len({*a, *b})
    noise = 0.4 * ((kinds - 1) * (1 / len(a) + 1 / len(b))) ** 0.5
    return moved - noise >= by


def _is_name(a: _PeriodUses, b: _PeriodUses) -> bool:
    capitals = [[use.form[0].isupper() for use in uses if use.before] for uses in (a, b)]
    return _differ(capitals, by=0.3)


def _changes_form(a: _PeriodUses, b: _PeriodUses) -> bool:
    return _differ([[fold(use.form) for use in uses] for uses in (a, b)], by=0.35)


def _changes_grammar(a: _PeriodUses, b: _PeriodUses) -> bool:
    return _differ([[use.lead for use in uses] for uses in (a, b)], by=0.3)


def _has_one_source(a: _PeriodUses, b: _PeriodUses) -> bool:
    return any(
        max(Counter(use.document for use in uses).values()) > len(uses) / 2 for uses in (a, b)
    )


def _is_formulaic(a: _PeriodUses, b: _PeriodUses) -> bool:
    def commonest_phrase(uses: _PeriodUses) -> int:
        phrases = Counter(
            (use.before[len(use.before) - left :], use.after[: 3 - left])
            for use in uses
            for left in range(4)
            if len(use.before) >= left and len(use.after) >= 3 - left
        )
        return max(phrases.values(), default=0)

    return any(commonest_phrase(uses) >= max(4, 0.4 * len(uses)) for uses in (a, b))


class Confound(NamedTuple):
    help: str
    found: Callable[[_PeriodUses, _PeriodUses], bool]


CONFOUNDS = {
    "name": Confound("it is capitalised like a name much more often in one period", _is_name),
    "form": Confound("the periods favour different inflected forms of it", _changes_form),
    "grammar": Confound(
        "other function words come before it, as when its part of speech shifts", _changes_grammar
    ),
    "one document": Confound("one document has most of a period's uses", _has_one_source),
    "boilerplate": Confound("many of a period's uses are one repeated phrase", _is_formulaic),
}


def find_confounds(a: Uses, b: Uses) -> list[bool]:
    """Tell for each of `CONFOUNDS` whether two periods' uses show it."""
    periods = _describe(a), _describe(b)
    return [confound.found(*periods) for confound in CONFOUNDS.values()]


def _describe(uses: Uses) -> _PeriodUses:
    def words(text: str) -> list[str]:
        return list(WORD.findall(_DIGITS.sub("0", text.lower())))

    leads = function_words(uses.corpus.language)
    described = []
    for (text, start, end), document in zip(uses.passages(), uses.document_units, strict=True):
        before = tuple(words(text[max(0, start - _CHARACTERS_AROUND) : start])[-3:])
        after = tuple(words(text[end : end + _CHARACTERS_AROUND])[:3])
        lead = before[-1] if before and before[-1] in leads else ""
        described.append(_Use(text[start:end], before, after, lead, document))
    return described


def flag_texts(found: NDArray[np.bool_], periods: Sequence[Period]) -> list[str]:
    """Name each word's confounds, from marks of shape (words, confounds)."""
    # Where a period is one or two texts, that is said once and not for every word.
    is_said_once = any(period.document_count <= 2 for period in periods)
    wanted = [not (is_said_once and name == "one document") for name in CONFOUNDS]
    return [", ".join(compress(CONFOUNDS, row)) for row in found & wanted]
