"""Each sense's first attestation: its earliest use that leaves no doubt."""

import pandas as pd

from sc_core.corpus.drawing import confirmed
from sc_core.corpus.query import Query
from sc_core.runtime.progress import Progress, silent
from sc_core.word.spans import by_years
from sc_core.word.story import Story
from sc_core.word.uses import use_table

# Among hundreds of early uses, a few always pass as clear by mistake.
_BEYOND_DOUBT = 0.9


def earliest(uses: pd.DataFrame) -> pd.DataFrame:
    """Keep each sense's earliest dated use of high confidence."""
    sure = uses[uses["clear"] & uses["confidence"].ge(_BEYOND_DOUBT) & uses["year"].notna()]
    in_order = sure.sort_values(["year", "confidence"], ascending=[True, False], kind="stable")
    return in_order.drop_duplicates("sense").sort_values("sense")


def first_uses(story: Story, progress: Progress = silent) -> pd.DataFrame:
    """Read all the word's uses from the earliest on, until each sense has one.

    The years between the periods count too. `period_number` is a place in `by_years`.
    """
    study, found = story.study, []
    missing = set(story.uses.clear().table["sense"])
    for number, span in enumerate(by_years(study)):
        uses = [
            confirmed(part.candidates(story.word), study.tagger, progress) for part in span.parts
        ]
        if any(uses):
            table = use_table((number, each) for each in uses)
            vectors = study.close_reading.of_word(Query.of(story.word), uses, progress)
            labelled = story.labeller.label(table["key"].to_numpy(), vectors)
            found.append(earliest(table.assign(**labelled._asdict())))
            if not (missing := missing - set(found[-1]["sense"])):
                break
    return earliest(pd.concat(found, ignore_index=True)) if found else story.uses.table[:0]
