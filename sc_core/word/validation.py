"""A blind random sample of a word's uses, people's labels for it, and what those show."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from sc_core.corpus.language import fold
from sc_core.runtime.errors import UserError
from sc_core.runtime.storage import digest
from sc_core.senses.correction import corrected_shares
from sc_core.word.story import Story

# The labels besides a sense's number, and what people call them.
OTHER, CANNOT_TELL = -1, -2
OTHER_LABELS = {OTHER: "another sense", CANNOT_TELL: "can't tell"}
USUAL_SIZE = 30
SHARE_HEADINGS = {
    **{"sense": "Sense", "period": "Period", "labelled": "Uses labelled"},
    **{"our_share": "Our share", "share": "Corrected share", "low": "From", "high": "To"},
}
_LONGEST_NAME = 80
# Apart from the streams of scores and their shuffles.
_RANDOM_STREAM = 2**31


class Item(NamedTuple):
    """A use to label. People see only its `id` and its text."""

    id: str
    period_number: int
    our_sense: int
    left: str
    word: str
    right: str


@dataclass(frozen=True)
class Validation:
    """It keeps the senses as they were when it was drawn, so no later edit can flatter them."""

    word: str
    periods: tuple[str, ...]
    senses: tuple[str, ...]
    definitions: tuple[str, ...]
    # For each period, how many of its sampled uses we gave each sense.
    our_counts: tuple[tuple[int, ...], ...]
    # How our senses came about, in words for the methods paragraph.
    origin: str
    items: tuple[Item, ...]
    # By person, and then by an item's `id`.
    labels: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    @classmethod
    def drawn(cls, story: Story, size: int = USUAL_SIZE) -> "Validation":
        """Draw up to `size` uses from each period, unclear ones too, and shuffle them together."""
        rng = story.study.sampler.rng(story.word, _RANDOM_STREAM)
        table, names = story.uses.without_excluded().table, story.uses.names
        shuffled = table.sample(frac=1, random_state=rng)
        chosen = shuffled.groupby("period_number").head(size).sample(frac=1, random_state=rng)
        counts = np.zeros((len(names), len(story.senses)), int)
        np.add.at(counts, (table["period_number"], table["sense"]), 1)
        # A letter leads, so that no spreadsheet takes it for a number.
        rows = chosen[["period_number", "sense", "left", "word", "right"]].to_numpy().tolist()
        items = [Item(f"u{digest(number, *row[2:])[:9]}", *row) for number, row in enumerate(rows)]
        definitions = tuple(sense.edited.definition for sense in story.senses)
        our_counts = tuple(map(tuple, counts.tolist()))
        senses = tuple(story.labels)
        return cls(
            story.word, tuple(names), senses, definitions, our_counts, story.origin, tuple(items)
        )

    @property
    def key(self) -> str:
        return digest(self)

    @property
    def choices(self) -> dict[int, str]:
        return {**dict(enumerate(self.senses)), **OTHER_LABELS}

    def person(self, typed: str) -> str:
        """Spell a person's name as it was first given."""
        name = " ".join(typed.split())
        if not 0 < len(name) <= _LONGEST_NAME:
            raise UserError(f"Give the labeller's name, in up to {_LONGEST_NAME} characters.")
        return next((known for known in self.labels if fold(known) == fold(name)), name)

    def labelled(self, person: str, labels: Mapping[str, int | None]) -> "Validation":
        """Add a person's labels. None takes one back."""
        if not labels.keys() <= {item.id for item in self.items}:
            raise UserError("A new sample has been drawn meanwhile; look again, then repeat.")
        name = self.person(person)
        merged = {**self.labels.get(name, {}), **labels}
        kept = {id: label for id, label in merged.items() if label is not None}
        return replace(self, labels={n: of for n, of in {**self.labels, name: kept}.items() if of})

    def waiting_for(self, person: str) -> list[Item]:
        return [
            item for item in self.items if item.id not in self.labels.get(self.person(person), {})
        ]

    @cached_property
    def votes(self) -> pd.DataFrame:
        """List the labels that name a sense, ours or another: `person`, `label`, and the item."""
        given = [(name, *pair) for name, labels in self.labels.items() for pair in labels.items()]
        table = pd.DataFrame(given, columns=["person", "id", "label"]).astype({"id": str})
        return table[table["label"] != CANNOT_TELL].merge(pd.DataFrame(self.items), on="id")

    @property
    def alpha(self) -> float:
        """Return Krippendorff's alpha between the people, or NaN where it is undefined."""
        return _alpha(self.votes[["person", "id", "label"]])

    @property
    def our_agreement(self) -> tuple[float, float]:
        """Return the share of people's labels that equal ours, and our mean alpha with them."""
        alphas = pd.Series(
            [
                _alpha(
                    of.melt("id", ["label", "our_sense"], value_name="v")[["variable", "id", "v"]]
                )
                for _, of in self.votes.groupby("person")
            ],
            dtype=float,
        )
        return self.votes["label"].eq(self.votes["our_sense"]).mean(), alphas.mean()

    @cached_property
    def shares(self) -> pd.DataFrame:
        """Make the table of `semchange word --show validation`."""
        rows, names = [], [*self.senses, OTHER_LABELS[OTHER]]
        for number, votes in self.votes.groupby("period_number"):
            # As an index, OTHER is the last place.
            choices = pd.DataFrame(np.eye(len(names))[votes["label"].to_numpy(int)], votes["id"])
            theirs, ours = choices.groupby("id").mean(), votes.groupby("id")["our_sense"].first()
            counts = np.array([*self.our_counts[number], 0])
            corrected = corrected_shares(counts, ours.to_numpy(), theirs.to_numpy())
            by_sense = zip(names, counts / counts.sum(), *corrected, strict=True)
            rows += [(name, self.periods[number], len(ours), *rest) for name, *rest in by_sense]
        return pd.DataFrame(rows, columns=list(SHARE_HEADINGS))

    @property
    def paragraph(self) -> str:
        """Describe the validation, for a paper's methods."""
        sizes = np.bincount(
            [item.period_number for item in self.items], minlength=len(self.periods)
        )
        drawn = " and ".join(
            f"{n} from {name}" for n, name in zip(sizes, self.periods, strict=True)
        )
        people, (same, our_alpha) = len(self.labels), self.our_agreement
        given = sum(map(len, self.labels.values()))
        who = f"{people} people gave" if people > 1 else "One person gave"
        between = (
            f"Their agreement (Krippendorff's alpha, nominal) was {_number(self.alpha)}."
            if people > 1
            else "Agreement between people could therefore not be measured."
        )
        return (
            f"The senses of “{self.word}” {self.origin}. To validate them, a random sample of uses "
            f"was drawn, {drawn}, and shown in random order without dates, sources or the model's "
            f"labels. {who} {given} labels, each time choosing one of the senses, another sense, "
            f"or “can't tell”. The last was chosen {given - len(self.votes)} times and left out, "
            f"and {self.votes['id'].nunique()} uses remained. {between} The model's likeliest "
            f"sense equalled {same:.0%} of the labels (mean alpha with each person: "
            f"{_number(our_alpha)}). Each period's shares were corrected by post-stratification: "
            "people's labels among the uses of each of the model's senses were weighted by that "
            "sense's share of all sampled uses. The 95% intervals are Wilson's, on the effective "
            "sample size. They allow for the sampling of uses, and take people's labels as true."
        )


def _alpha(labels: pd.DataFrame) -> float:
    """Compute nominal alpha from rows of person, item and label."""
    from nltk.metrics.agreement import AnnotationTask

    twice = labels[labels.duplicated("id", keep=False)]
    if twice.iloc[:, 2].nunique() < 2:
        return np.nan
    return float(AnnotationTask(twice.to_numpy().tolist()).alpha())


def _number(alpha: float) -> str:
    return "undefined" if np.isnan(alpha) else f"{alpha:.2f}"
