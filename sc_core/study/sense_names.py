"""Naming a story's senses by their substitutes, and telling the story in words."""

from dataclasses import replace

import pandas as pd

from sc_core.corpus.language import fold
from sc_core.corpus.uses import Passage
from sc_core.corpus.vocabulary import is_content_word
from sc_core.embed.substitutes import substitutes
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.naming import distinctive_substitutes
from sc_core.senses.shares import KINDS
from sc_core.study.story import Sense, Story
from sc_core.study.study import Study

_USES_ASKED = 12

# By the `later` of `Story.strangest`.
STRANGEST = {True: "New uses least like any old", False: "Old uses least like any new"}


def with_substitutes(
    study: Study, story: Story, progress: Progress = silent, run_model: bool = True
) -> Story:
    """Where the model cannot guess words, or is not on this computer, the story is unchanged."""
    # Spread over the more typical half, since the very most typical are often near copies.
    by_typicality = [story.typical(n, len(story.uses.table)) for n in range(len(story.senses))]
    asked = [own[:: max(1, len(own) // (2 * _USES_ASKED))][:_USES_ASKED] for own in by_typicality]
    passages = {
        key: Passage(left + word + right, len(left), len(left + word))
        for own in asked
        for key, left, word, right in zip(
            *(own[c].tolist() for c in ("key", "left", "word", "right")), strict=True
        )
    }
    model = study.adapted.base if study.adapted else study.settings.model
    known = substitutes(model, story.word, passages if run_model else {}, progress)
    forms, language = set(story.uses.table["word"].map(fold)), study.settings.language

    def guesses(uses: pd.DataFrame) -> list[dict[str, float]]:
        return [
            {
                w: p
                for w, p in known[key].items()
                if fold(w) not in forms and is_content_word(w, language)
            }
            for key in uses["key"].tolist()
            if key in known
        ]

    words = distinctive_substitutes(
        [guesses(few) or guesses(all_) for few, all_ in zip(asked, by_typicality, strict=True)]
    )
    senses = [
        replace(sense, substitutes=own) for sense, own in zip(story.senses, words, strict=True)
    ]
    return replace(story, senses=senses)


def headline(story: Story) -> str:
    """Such as: Broadening: “phone” was gained (0% to 35%); “room” shrank (70% to 8%)."""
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
    if story.kind == "none":
        return "; ".join([KINDS["none"].capitalize(), *moves]) + "."
    return f"{story.kind.capitalize()}: {'; '.join(moves)}."


def telling_words(sense: Sense) -> str:
    words = {"Could be replaced by": sense.substitutes, "Found near": sense.collocates}
    return " ".join(f"{lead}: {', '.join(own)}." for lead, own in words.items() if own)


def sense_table(story: Story) -> pd.DataFrame:
    """A row for each sense and period."""
    about = pd.DataFrame(
        (label, s.status, ", ".join(s.substitutes), ", ".join(s.collocates), s.own.note)
        for label, s in zip(story.labels, story.senses, strict=True)
    ).set_axis(["sense", "status", "substitutes", "collocates", "note"], axis=1)
    shares = story.shares.sort_values(["sense", "side"], ignore_index=True)
    own = about.loc[shares["sense"]].reset_index(drop=True)
    period = shares["side"].map(dict(enumerate(story.uses.names))).rename("period")
    figures = shares.drop(columns=["sense", "side"])
    return pd.concat([own["sense"], period, figures, own.drop(columns="sense")], axis=1)
