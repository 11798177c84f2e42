"""All the views of one word. The page, the command, Python and the report each ask this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from sc_core.corpus import wordnets
from sc_core.corpus.lookalikes import spelling_variants
from sc_core.corpus.query import Query
from sc_core.corpus.sampling import Sample
from sc_core.measure.gaussian import Floats
from sc_core.measure.projection import PROJECTIONS, project
from sc_core.ranking.when.dates import Dates, date_changes
from sc_core.runtime.errors import UserError
from sc_core.runtime.keys import cache_key
from sc_core.runtime.memory import Memo
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import Edits, among
from sc_core.study.study import Study
from sc_core.word.ablation import Ablation, word_ablation
from sc_core.word.cloud import Cloud, word_cloud
from sc_core.word.collocates import Company, CompanyChoice
from sc_core.word.concordance import Concordance, LineChoice, concordance, place_of
from sc_core.word.definitions import Offer, definition_table, offers
from sc_core.word.first_uses import first_uses
from sc_core.word.neighbourhood import Neighbourhood, neighbourhood
from sc_core.word.rivals import RivalChoice, Rivals, rivals
from sc_core.word.score import WordScore, word_score
from sc_core.word.sense_names import sense_table, with_substitutes
from sc_core.word.sought import of_sense, of_sentence
from sc_core.word.spans import by_years
from sc_core.word.story import Story, word_story
from sc_core.word.timeline import Timeline, word_timeline
from sc_core.word.uses import for_people
from sc_core.word.validation import Validation
from sc_core.word.views import VIEWS

View = TypeVar("View", bound=Callable[..., Any])


class WordOptions(NamedTuple):
    """How a word is looked at. These are options of `semchange word` and `semchange report`."""

    grain: str = "usual"
    projection: str = "tsne"
    # The label of the two periods that neighbours and ablations compare. By default they are
    # those in which the word differs most.
    pair: str = ""
    # Whether its verdict allows for the other ranked words: `words`, or else the vocabulary.
    ranked: bool = False
    words: tuple[str, ...] | None = None


def _computed_once(view: View) -> View:
    @wraps(view)
    def stored(self: "WordAnalysis", progress: Progress = silent) -> Any:
        return self._views.get(view.__name__, lambda: view(self, progress))

    return stored  # type: ignore[return-value]


@dataclass(frozen=True, eq=False)
class WordAnalysis:
    """A word in a study, with the linguist's edits applied. `analyse` makes one.

    Each view is computed when it is first asked for, and takes an optional `progress`.
    """

    study: Study
    query: Query
    edits: Edits = field(default_factory=Edits)
    options: WordOptions = field(default_factory=WordOptions)
    validation: Validation | None = None
    _views: Memo = field(default_factory=Memo, init=False, repr=False)

    def __post_init__(self) -> None:
        if not self.query.text:
            raise UserError("Name a word.")
        if self.study.shuffle is not None:
            raise UserError("Shuffled periods can be ranked, but a word is shown in its true ones.")
        if self.options.projection not in PROJECTIONS:
            raise UserError(f"The projection must be one of {', '.join(PROJECTIONS)}.")

    @property
    def word(self) -> str:
        return self.query.text

    @cached_property
    def key(self) -> str:
        return cache_key(
            "word",
            self.study,
            self.word,
            self.edits,
            self.options,
            self.study.close_reading,
            self.validation,
        )

    @_computed_once
    def sample(self, progress: Progress = silent) -> Sample:
        """Return the word's count and its sampled uses in each period."""
        return self.study.sample(self.query, progress)

    @_computed_once
    def spelling_variants(self, progress: Progress = silent) -> list[str]:
        """List likely other spellings that the periods have."""
        is_given = self.study.sampler.is_given(self.query)
        return [] if is_given else spelling_variants(self.study.periods, self.query)

    @_computed_once
    def score(self, progress: Progress = silent) -> WordScore:
        """Return the word's score and verdict. No sense edit changes them."""
        return word_score(self.study, self.query, self.options.ranked, self.options.words, progress)

    @_computed_once
    def pair(self, progress: Progress = silent) -> Study:
        """Return the two periods for the views that can compare no more."""
        if len(self.study.periods) == 2:
            return self.study
        if self.options.pair:
            return self.study.pair_labelled(self.options.pair)
        return self.score(progress).pair

    @_computed_once
    def cloud(self, progress: Progress = silent) -> Cloud:
        projection, excluded = self.options.projection, self.edits.excluded
        return word_cloud(self.study, self.query, projection, progress, excluded)

    @_computed_once
    def ablations(self, progress: Progress = silent) -> dict[str, Ablation]:
        return word_ablation(self.pair(progress), self.query, progress)

    @_computed_once
    def quick_story(self, progress: Progress = silent) -> Story:
        """Return the senses without waiting for the words that name them."""
        return word_story(self.study, self.query, (), self.options.grain, self.edits, progress)

    @_computed_once
    def story(self, progress: Progress = silent) -> Story:
        """Return the senses, their labels and their shares of each period."""
        return with_substitutes(self.study, self.quick_story(progress), progress)

    @_computed_once
    def first_uses(self, progress: Progress = silent) -> pd.DataFrame:
        """Return each sense's earliest clear use, among all the word's uses."""
        return first_uses(self.quick_story(progress), progress)

    def definitions(self, progress: Progress = silent) -> list[Offer | None]:
        """Return each sense's likeliest definitions, from the wordnets that are here now."""
        key = ("definitions", *wordnets.installed(self.study.settings.language))
        return self._views.get(key, lambda: offers(self.quick_story(progress), progress))

    @_computed_once
    def sense_points(self, progress: Progress = silent) -> Floats:
        """Place each of the story's uses in a plane. No edit moves them."""
        vectors = self.quick_story(progress).uses.vectors
        return project(vectors, self.options.projection, self.study.settings.seed)

    @_computed_once
    def timeline(self, progress: Progress = silent) -> Timeline:
        study, least = self.study, min(self.study.settings.min_uses, self.study.settings.max_uses)
        if max(map(len, self.sample(progress).uses)) >= least or len(study.sources) > 1:
            return word_timeline(study, self.story(progress), (), progress)
        # The periods have too few uses to show its senses, but the whole corpus may have enough.
        story = word_story(study.whole, self.query, (), self.options.grain, self.edits, progress)
        return word_timeline(study, with_substitutes(study.whole, story, progress), (), progress)

    @_computed_once
    def date(self, progress: Progress = silent) -> Dates:
        """Return the date of the word's change, over the whole of the first corpus."""
        return date_changes(self.study, [self.word], progress)

    @_computed_once
    def neighbourhood(self, progress: Progress = silent) -> Neighbourhood:
        return neighbourhood(self.pair(progress), self.query, progress)

    def concordance(
        self, choice: LineChoice | None = None, progress: Progress = silent
    ) -> Concordance:
        choice = choice or LineChoice()
        every = self._lines_by_sense if choice.sense or choice.by_sense else self._lines
        return every(progress).chosen(choice)

    def collocates(
        self, choice: CompanyChoice | None = None, sense: str = "", progress: Progress = silent
    ) -> Company:
        """Return the word's collocates in each period. For a sense's, all its uses are read."""
        choice, periods = choice or CompanyChoice(), self.study.periods

        def make() -> Company:
            if sense or any(spelling.word_class for spelling in self.query.spellings):
                lines = self.concordance(LineChoice(sense=sense), progress)
                uses = [each[among(each.keys, lines.lines["key"].tolist())] for each in lines.uses]
            else:
                uses = [period.uses(self.query) for period in periods]
            if not any(uses) and not sense:
                raise UserError(f"“{self.word}” does not occur in {' or '.join(self.study.names)}.")
            return Company(periods, uses, choice)

        return self._views.get(("collocates", choice, sense), make)

    def rivals(
        self, choice: RivalChoice | None = None, sense: str = "", progress: Progress = silent
    ) -> Rivals:
        """Find the words that carried a sense, by default the first period's commonest."""
        choice = choice or RivalChoice()

        def make() -> Rivals:
            if choice.sentence and sense:
                raise UserError("Give either a sense or a sentence, and not both.")
            if choice.sentence:
                sought = of_sentence(self.study, self.word, choice.sentence, progress)
            else:
                story = self.story(progress)
                number = place_of(sense, story.labels, "sense") if sense else story.oldest_sense
                sought = of_sense(story, number, progress)
            return rivals(self.study, self.query, sought, choice, progress)

        return self._views.get(("rivals", choice, sense), make)

    def table(
        self, show: str = "senses", lines: LineChoice | None = None, progress: Progress = silent
    ) -> pd.DataFrame:
        """Return the table that `semchange word --show` gives for this name of a view."""
        if show == "senses":
            return sense_table(self.story(progress))
        if show == "uses":
            story = self.story(progress)
            return for_people(story.uses.without_excluded().table, story.uses.names, story.labels)
        if show == "cloud":
            return for_people(self.cloud(progress).uses, self.cloud().names)
        if show in ("timeline", "frequency", "distance"):
            return self.timeline(progress).table
        if show == "heat-map":
            return self.timeline(progress).distance_table
        if show == "concordance":
            return self.concordance(lines, progress).table
        if show in ("collocates", "rivals"):
            view = self.collocates if show == "collocates" else self.rivals
            return view(None, lines.sense if lines else "", progress).table
        if show == "neighbours":
            return self.neighbourhood(progress).neighbours
        if show == "definitions":
            return definition_table(self.story(progress), self.definitions(progress))
        if show == "first-uses":
            names = [span.name for span in by_years(self.study)]
            return for_people(self.first_uses(progress), names, self.story(progress).labels)
        if show == "validation":
            if self.validation is None or self.validation.votes.empty:
                raise UserError("Nobody has labelled this word yet; choose Validate on its page.")
            return self.validation.shares
        raise UserError(f"What to show must be one of {', '.join(VIEWS)}.")

    @_computed_once
    def _lines(self, progress: Progress = silent) -> Concordance:
        return concordance(self.study, self.query, (), progress)

    @_computed_once
    def _lines_by_sense(self, progress: Progress = silent) -> Concordance:
        return self._lines().with_senses(self.story(progress), progress)
