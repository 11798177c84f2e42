"""Naming a story's senses by other words, and telling the story in words."""

from dataclasses import replace
from functools import partial

import pandas as pd

from sc_core.corpus.document import Passage
from sc_core.corpus.query import Query
from sc_core.embed.near_words import Meaning, NearWords
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.claims import NO_CLEAR_CHANGE
from sc_core.study.study import Study
from sc_core.word.story import Sense, Story

_WORDS = 5
_CONTEXTS = 16
# A sense's words must occur in a period that has at least this share of its uses.
_LEAST_SHARE = 0.2
_VERBS = {
    **{"gained": "was gained", "lost": "was lost"},
    **{"possibly gained": "was possibly gained", "possibly lost": "was possibly lost"},
    **{"growing": "grew", "shrinking": "shrank", NO_CLEAR_CHANGE: "shows no clear change"},
}


def with_substitutes(study: Study, story: Story, progress: Progress = silent) -> Story:
    """Add to each sense the other words that the corpus uses for the same meaning.

    Parameters
    ----------
    study, story
        The story comes from `word_story`.
    progress
        Is called with a stage's name, the work done and the total.

    Returns
    -------
    Story
        Its labels use those words. Without them, a label is only a typical phrase.
    """
    near, meanings = near_words(story.study, progress), sense_meanings(story)
    near.prepare(list(filter(None, meanings)), progress)
    lemmas = [spelling.lemma for spelling in Query.of(story.word).spellings]
    forms = {*story.uses.table["word"], *lemmas}
    by_sense = [near.of(meaning, forms, _WORDS) if meaning else [] for meaning in meanings]
    named = zip(story.senses, _own_words_first(by_sense), strict=True)
    return replace(story, senses=[replace(sense, substitutes=words) for sense, words in named])


def near_words(study: Study, progress: Progress = silent) -> NearWords:
    reading = study.close_reading
    make = partial(NearWords, study.periods, reading.meaning, reading.tagger, progress)
    return study.memo.get("near words", make)


def sense_meanings(story: Story) -> list[Meaning | None]:
    """Gather what names each sense. One that has no use, or only names, gets None."""
    found: list[Meaning | None] = []
    for number, sense in enumerate(story.senses):
        uses = story.of_main_class(number)
        if uses.empty or sense.is_name:
            found.append(None)
            continue
        shares = uses["period_number"].value_counts(normalize=True)
        periods = shares.index[shares >= min(_LEAST_SHARE, shares.max())]
        # The keys are in no meaningful order, and an edit changes few of the first.
        some = uses.sort_values("key")[["left", "word", "right"]][:_CONTEXTS].to_numpy()
        contexts = [Passage.of(*use) for use in some]
        vectors = story.study.close_reading.meaning_in(story.uses.vectors[uses.index])
        found.append(Meaning(vectors, sense.word_class, periods, contexts))
    return found


def _own_words_first(by_sense: list[list[str]]) -> list[list[str]]:
    """Put a word last where another sense has it nearer the front."""

    def is_anothers(word: str, words: list[str]) -> bool:
        return any(word in other[: words.index(word)] for other in by_sense)

    return [sorted(words, key=partial(is_anothers, words=words)) for words in by_sense]


def headline(story: Story) -> str:
    """Give the senses' shares, and say of each no more than is known.

    For example: “phone” was gained (0% to 35%); “room” shrank (70% to 8%).
    With more than two periods, it names the two that it compares.
    """
    if not story.ends:
        return "Fewer than two periods have enough clear uses, so no change can be shown."
    shares = story.shares.groupby("sense")["share"]
    moves = [
        f"“{label}” {verb} ({shares.first()[number]:.0%} to {shares.last()[number]:.0%})"
        for status, verb in _VERBS.items()
        for number, label in enumerate(story.labels)
        if story.senses[number].status == status and shares.max()[number] > 0
    ]
    if len(story.senses) == 1 and not story.edits.is_taught:
        moves = [f"Only one sense was found, “{story.labels[0]}”, so there is no clear change"]
    first, last = (story.uses.names[number] for number in story.ends)
    ends = f", from {first} to {last}" * (len(story.uses.names) > 2)
    unclear = story.unclear[list(story.ends)]
    doubt = " Unclear, and left out: {:.0%} and {:.0%} of uses.".format(*unclear) * bool(
        unclear.any()
    )
    return f"{story.kind.capitalize()}: " * bool(story.kind) + f"{'; '.join(moves)}{ends}.{doubt}"


def telling_words(sense: Sense) -> str:
    lists = {"Near in meaning": sense.substitutes, "Found near": sense.collocates}
    return " ".join(f"{lead}: {', '.join(words)}." for lead, words in lists.items() if words)


def sense_table(story: Story) -> pd.DataFrame:
    """Make the table of `semchange word`, which has a row for each sense and period."""
    senses = pd.DataFrame(
        {
            "sense": label,
            "status": sense.status,
            "substitutes": ", ".join(sense.substitutes),
            "collocates": ", ".join(sense.collocates),
            "note": sense.edited.note,
            "phrase": sense.phrase,
            "definition": sense.edited.definition,
        }
        for label, sense in zip(story.labels, story.senses, strict=True)
    )
    shares = story.shares.sort_values(["sense", "period_number"], ignore_index=True)
    about = senses.loc[shares["sense"]].reset_index(drop=True)
    period = shares["period_number"].map(dict(enumerate(story.uses.names))).rename("period")
    numbers = shares.drop(columns=["sense", "period_number"])
    unclear = shares["period_number"].map(story.unclear).rename("unclear")
    return pd.concat(
        [about["sense"], period, numbers, about.drop(columns="sense"), unclear], axis=1
    )
