"""What can be shown of a word. Each is an entry in `EXHIBITS`, computed when it is first needed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from sc_core.measure.gaussian import Floats
from sc_core.plots import timeline as over_time
from sc_core.plots.cloud import cloud_figure
from sc_core.plots.neighbours import neighbours_figure
from sc_core.plots.senses import sense_cloud_figure, shares_figure
from sc_core.report.files import Exhibit
from sc_core.runtime.progress import Progress, silent
from sc_core.senses.edits import EXCLUDED, Edits
from sc_core.study.cloud import Cloud, word_cloud
from sc_core.study.concordance import concordance
from sc_core.study.neighbourhood import Neighbourhood, neighbourhood
from sc_core.study.sense_names import sense_table, with_substitutes
from sc_core.study.story import Story, story_points, word_story
from sc_core.study.study import Study
from sc_core.study.timeline import Timeline, word_timeline
from sc_core.study.word_uses import for_people


def cloud_exhibit(word: str, cloud: Cloud) -> Exhibit:
    return Exhibit(for_people(cloud.uses, cloud.names), lambda: cloud_figure(cloud), word)


def senses_exhibit(story: Story) -> Exhibit:
    return Exhibit(sense_table(story), lambda: shares_figure(story))


def uses_exhibit(story: Story, points: Callable[[], Floats]) -> Exhibit:
    table = story.uses.table
    named = for_people(table[table["sense"] != EXCLUDED], story.uses.names, story.labels)
    return Exhibit(named, lambda: sense_cloud_figure(story, points()), story.word)


def neighbours_exhibit(around: Neighbourhood) -> Exhibit:
    return Exhibit(around.neighbours.drop(columns=["x", "y"]), lambda: neighbours_figure(around))


def timeline_exhibits(timeline: Timeline, labels: Sequence[str]) -> dict[str, Exhibit]:
    shares = timeline.shares.pivot(index="side", columns="sense", values="share")
    table = timeline.periods.join(shares.set_axis([f"share: {name}" for name in labels], axis=1))
    names = timeline.uses.names
    grid = pd.DataFrame(timeline.distances, columns=[f"to {name}" for name in names])
    return {
        "timeline": Exhibit(table, lambda: over_time.area_figure(timeline, labels)),
        "frequency": Exhibit(table, lambda: over_time.rate_figure(timeline)),
        "distance": Exhibit(table, lambda: over_time.distance_figure(timeline)),
        "heat-map": Exhibit(table[["period"]].join(grid), lambda: over_time.heat_figure(timeline)),
    }


@dataclass(frozen=True)
class WordView:
    study: Study
    word: str
    edits: Edits
    periods: Sequence[str] = ()
    grain: str = "usual"
    projection: str = "tsne"
    progress: Progress = silent

    @cached_property
    def story(self) -> Story:
        plain = word_story(
            self.study, self.word, self.periods, self.grain, self.edits, self.progress
        )
        return with_substitutes(self.study, plain, self.progress)

    @cached_property
    def timeline(self) -> Timeline:
        return word_timeline(self.study, self.story, self.periods, self.progress)

    def points(self) -> Floats:
        return story_points(self.study, self.story, self.projection)


def _cloud(view: WordView) -> Exhibit:
    cloud = word_cloud(view.study, view.word, view.projection, view.progress, view.edits.excluded)
    return cloud_exhibit(view.word, cloud)


def _concordance(view: WordView) -> Exhibit:
    lines = concordance(view.study, view.word, view.periods)
    return Exhibit(for_people(lines.table, lines.names), word=view.word)


def _over_time(name: str) -> Callable[[WordView], Exhibit]:
    return lambda view: timeline_exhibits(view.timeline, view.story.labels)[name]


EXHIBITS: dict[str, Callable[[WordView], Exhibit]] = {
    "senses": lambda view: senses_exhibit(view.story),
    "uses": lambda view: uses_exhibit(view.story, view.points),
    "cloud": _cloud,
    **{name: _over_time(name) for name in ("timeline", "frequency", "distance", "heat-map")},
    "concordance": _concordance,
    "neighbours": lambda v: neighbours_exhibit(neighbourhood(v.study, v.word, v.progress)),
}
