"""Naming a story's senses by their substitutes, and telling the story in words."""

from dataclasses import replace

import pandas as pd

from sc_core.corpus.document import Passage
from sc_core.corpus.language import fold
from sc_core.corpus.vocabulary import is_content_word
from sc_core.embed.substitutes import substitutes
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.naming import distinctive_substitutes
from sc_core.senses.shares import KINDS
from sc_core.study.study import Study
from sc_core.word.story import Sense, Story

_USES_ASKED = 12


def with_substitutes(
    study: Study, story: Story, progress: Progress = silent, run_model: bool = True
) -> Story:
    """Add to each sense the words that the study's model would put in the word's place.

    Parameters
    ----------
    study, story
        The story comes from `word_story`.
    progress
        Is called with a stage's name, the work done and the total.
    run_model
        If false, only guesses that are stored already are used.

    Returns
    -------
    Story
        Its labels use the substitutes. It is unchanged if the model cannot guess words, or is
        not on this computer.
    """
    # Spread over the more typical half, since the very most typical are often near copies.
    by_typicality = [story.typical(n, len(story.uses.table)) for n in range(len(story.senses))]
    asked = [
        uses[:: max(1, len(uses) // (2 * _USES_ASKED))][:_USES_ASKED] for uses in by_typicality
    ]
    passages = {
        key: Passage(left + word + right, len(left), len(left + word))
        for uses in asked
        for key, left, word, right in zip(
            *(uses[column].tolist() for column in ("key", "left", "word", "right")), strict=True
        )
    }
    model = study.space.source.base_model
    known = substitutes(model, story.word, passages if run_model else {}, progress)
    forms, language = set(story.uses.table["word"].map(fold)), study.settings.language

    def guesses(uses: pd.DataFrame) -> list[dict[str, float]]:
        return [
            {
                word: chance
                for word, chance in known[key].items()
                if fold(word) not in forms and is_content_word(word, language)
            }
            for key in uses["key"].tolist()
            if key in known
        ]

    by_sense = distinctive_substitutes(
        [guesses(few) or guesses(every) for few, every in zip(asked, by_typicality, strict=True)]
    )
    named = zip(story.senses, by_sense, strict=True)
    return replace(story, senses=[replace(sense, substitutes=words) for sense, words in named])


def headline(story: Story) -> str:
    """Tell a story in one sentence.

    For example: Broadening: “phone” was gained (0% to 35%); “room” shrank (70% to 8%).
    With more than two periods, it ends by naming the two that it compares.
    """
    if not story.senses[0].status:
        return "Only one period has enough uses, so no change can be shown."
    shares = story.shares.groupby("sense")["share"]
    verbs = {"gained": "was gained", "lost": "was lost", "growing": "grew", "shrinking": "shrank"}
    moves = [
        f"“{label}” {verb} ({shares.first()[number]:.0%} to {shares.last()[number]:.0%})"
        for status, verb in verbs.items()
        for number, label in enumerate(story.labels)
        if story.senses[number].status == status
    ]
    first, last = (story.uses.names[number] for number in story.ends)
    ends = f", from {first} to {last}" * (len(story.uses.names) > 2)
    if story.kind == "none":
        return "; ".join([KINDS["none"].capitalize(), *moves]) + f"{ends}."
    return f"{story.kind.capitalize()}: {'; '.join(moves)}{ends}."


def telling_words(sense: Sense) -> str:
    lists = {"Could be replaced by": sense.substitutes, "Found near": sense.collocates}
    return " ".join(f"{lead}: {', '.join(words)}." for lead, words in lists.items() if words)


def sense_table(story: Story) -> pd.DataFrame:
    """Make the table of `semchange word`, which has a row for each sense and period."""
    senses = pd.DataFrame(
        (label, s.status, ", ".join(s.substitutes), ", ".join(s.collocates), s.edited.note)
        for label, s in zip(story.labels, story.senses, strict=True)
    ).set_axis(["sense", "status", "substitutes", "collocates", "note"], axis=1)
    shares = story.shares.sort_values(["sense", "period_number"], ignore_index=True)
    about = senses.loc[shares["sense"]].reset_index(drop=True)
    period = shares["period_number"].map(dict(enumerate(story.uses.names))).rename("period")
    numbers = shares.drop(columns=["sense", "period_number"])
    return pd.concat([about["sense"], period, numbers, about.drop(columns="sense")], axis=1)
