"""The words that are new, lost, rising or falling. Only counts are needed, and no model."""

import math

import numpy as np
import pandas as pd

from sc_core.corpus.lemma_table import lemma_table
from sc_core.corpus.period import Period
from sc_core.corpus.units import has_documents
from sc_core.corpus.uses import Uses
from sc_core.measure import keyness
from sc_core.measure.gaussian import Floats
from sc_core.measure.significance import LEVEL, q_values
from sc_core.runtime.errors import UserError
from sc_core.study.study import Study

STATUSES = ("new", "lost", "rising", "falling")
COLUMNS = (
    *("word", "status", "uses_a", "uses_b", "first_year", "last_year", "documents_a"),
    *("documents_b", "log_ratio", "log_likelihood", "keyness", "p_value", "is_name"),
)
_FEWEST_USES = 5
# To rise or to fall, a word's rate must at least double or halve.
_LEAST_LOG_RATIO = 1


def arrivals(study: Study, status: str = "", names: bool = False) -> pd.DataFrame:
    """List the words whose frequency differs between a study's first period and its last.

    Parameters
    ----------
    study
        The periods and the filter. No model is run.
    status
        Keeps only the words that are "new", "lost", "rising" or "falling".
    names
        Whether to list the names in place of the other words.

    Returns
    -------
    pandas.DataFrame
        The table of `semchange arrivals`, with the surest differences first.
    """
    if status not in ("", *STATUSES):
        raise UserError(f"The status must be one of {', '.join(STATUSES)}.")
    table = study.memo.get("arrivals", lambda: _all_arrivals(study))
    kept = table["is_name"].eq(names) & (table["status"].eq(status) | (not status))
    return table[kept].drop(columns="is_name").reset_index(drop=True)


def ends(study: Study) -> tuple[Period, Period]:
    if len(study.periods) < 2:
        raise UserError("Words can arrive or leave only between two periods.")
    return study.periods[0], study.periods[-1]


def attestations(study: Study, word: str, is_first: bool) -> list[Uses]:
    """Find a listed word's uses in its first year, or in its last, in each corpus that has any."""
    corpora = dict.fromkeys(period.corpus for period in ends(study))
    every = [
        lemma_table(c).uses(word, study.where.documents(c) & ~np.isnan(c.dates)) for c in corpora
    ]
    years = [uses.corpus.dates[uses.document_numbers] for uses in every]
    year = (min if is_first else max)(np.concatenate(years), default=0)
    return [uses[of == year] for uses, of in zip(every, years, strict=True) if year in of]


def _all_arrivals(study: Study) -> pd.DataFrame:
    periods = ends(study)
    a, b = (_counted(period) for period in periods)
    both = a.add_suffix("_a").join(b.add_suffix("_b"), how="outer").fillna(0)
    both = both[both["uses_a"] + both["uses_b"] >= _FEWEST_USES]
    both = both[[not any(map(str.isdigit, word)) for word in both.index]]
    counts, squares = (both[[f"{n}_a", f"{n}_b"]].to_numpy(float).T for n in ("uses", "squares"))
    sizes = np.array([period.token_count for period in periods], float)
    documents = np.array([period.document_count for period in periods])
    spread = keyness.burstiness(counts, sizes, squares, documents) if has_documents(periods) else 1
    table = both.assign(
        log_ratio=keyness.log_ratio(counts, sizes),
        log_likelihood=keyness.log_likelihood(counts, sizes),
    )
    table["keyness"] = table["log_likelihood"] / spread
    table["p_value"] = _chi_square_tail(table["keyness"].to_numpy())
    is_absent = (counts == 0) & (table["p_value"].to_numpy() < LEVEL)
    is_sure, ratio = q_values(table["p_value"].to_numpy()) < LEVEL, table["log_ratio"]
    moved = (is_sure & (ratio >= _LEAST_LOG_RATIO), is_sure & (ratio <= -_LEAST_LOG_RATIO))
    table["status"] = np.select([*is_absent, *moved], STATUSES, "")
    table = table[table["status"] != ""]
    table["is_name"] = np.where(table["log_ratio"] > 0, table["is_name_b"], table["is_name_a"]) > 0
    table = table.join(_attested(study)).rename_axis("word").reset_index()
    tables = (lemma_table(period.corpus) for period in periods)
    written = {k: v for each in tables for k, v in zip(each.lemmas, each.written, strict=True)}
    table["word"] = table["word"].mask(table["is_name"], table["word"].map(written))
    whole_numbers = dict.fromkeys(COLUMNS[2:8], "Int64")
    table = table.sort_values(["keyness", "word"], ascending=[False, True])
    return table[list(COLUMNS)].astype(whole_numbers | {"word": str, "status": str})


def _counted(period: Period) -> pd.DataFrame:
    """Count each lemma's uses and documents. Documents with one id count as one."""
    from scipy.sparse import csr_array

    table, numbers = lemma_table(period.corpus), np.flatnonzero(period.documents)
    units = np.unique(period.corpus.document_unit[numbers], return_inverse=True)[1]
    shape = units.max() + 1, len(period.documents)
    counts = csr_array((np.ones(len(units)), (units, numbers)), shape) @ table.by_document
    sizes = np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    columns = {"uses": counts.data, "documents": None, "squares": counts.data**2 / sizes}
    found = {n: np.bincount(counts.indices, v, len(table.lemmas)) for n, v in columns.items()}
    counted = pd.DataFrame({**found, "is_name": table.is_name * 1}, pd.Index(table.lemmas, object))
    return counted[counted["uses"] > 0]


def _attested(study: Study) -> pd.DataFrame:
    """Find each lemma's first and last year in the whole corpora, between the periods too."""
    found = []
    for corpus in dict.fromkeys(period.corpus for period in ends(study)):
        table = lemma_table(corpus)
        counts, years = (
            table.by_document,
            np.where(study.where.documents(corpus), corpus.dates, np.nan),
        )
        first, last = np.full((2, len(table.lemmas)), np.nan)
        of_entries = np.repeat(years, np.diff(counts.indptr))
        np.fmin.at(first, counts.indices, of_entries)
        np.fmax.at(last, counts.indices, of_entries)
        found.append(
            pd.DataFrame({"first_year": first, "last_year": last}, pd.Index(table.lemmas, object))
        )
    return (
        pd.concat(found).groupby(level=0, sort=False).agg({"first_year": "min", "last_year": "max"})
    )


def _chi_square_tail(statistics: Floats) -> Floats:
    return np.array([math.erfc((each / 2) ** 0.5) for each in statistics.tolist()])
