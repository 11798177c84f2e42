"""How well changes are dated, on real uses of two senses that are given made-up dates."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from common import run_parts

from sc_core import WholeCorpus, when
from sc_core.corpus.files import open_files
from sc_core.corpus.passages import LoosePassages
from sc_core.corpus.readers.wug import rows
from sc_core.corpus.semcor import read_semcor
from sc_core.embed.lens import SHIPPED
from sc_core.measure.dating import CAME_AND_WENT, GRADUAL, SUDDEN, Documents, best_cut, changes
from sc_core.ranking.when.histories import Histories
from sc_core.runtime.progress import silent

FIRST, YEARS, USES, DRAWS = 1800, 200, 150, 10
# A word needs so many uses of its first sense, and of its second.
FEWEST = (30, 15)

Senses = tuple[np.ndarray, np.ndarray]


def two_commonest(vectors: np.ndarray, senses: np.ndarray) -> Senses | None:
    groups = sorted((vectors[senses == each] for each in np.unique(senses)), key=len)[::-1]
    is_enough = len(groups) > 1 and all(len(g) >= n for g, n in zip(groups, FEWEST, strict=False))
    return (groups[0], groups[1]) if is_enough else None


def of_semcor(data: Path) -> Iterator[Senses | None]:
    """The words that the lens was not fitted to, with their senses' coarse classes as senses."""
    left_out = set((SHIPPED / "left-out.txt").read_text("utf-8").split())
    uses = pd.DataFrame(use for use in read_semcor(data / "semcor.zip") if use.lemma in left_out)
    space = WholeCorpus("sotu").space
    for _, word in uses.groupby(["lemma", "part_of_speech"]):
        if len(word) >= sum(FEWEST):
            vectors = space.vectors([LoosePassages(word["passage"].tolist())])
            yield two_commonest(vectors, word["sense"].str.split(":").str[1].to_numpy())


def of_dwug(path: Path) -> Iterator[Senses | None]:
    study = WholeCorpus(path)
    with open_files(path) as files:
        clusters = {
            row["identifier"]: int(row["cluster"])
            for file in files
            if file.path.match("clusters/opt/*")
            for _, row in rows(file, "identifier", "cluster")
        }
    for word in study.words():
        uses = study.periods[0].sure_uses(word)
        senses = np.array([clusters.get(document.id, -1) for document in uses.documents()])
        if (senses >= 0).any():
            yield two_commonest(study.space.vectors([uses[senses >= 0]]), senses[senses >= 0])


def planted(senses: Senses, shape: str, share: float, rng: np.random.Generator) -> tuple:
    """From a drawn year on, the second sense has a share of the uses. No use is taken twice."""
    year = int(rng.integers(FIRST + YEARS // 5, FIRST + 4 * YEARS // 5))
    year = FIRST + YEARS // 2 if shape == GRADUAL else year
    year = FIRST + YEARS // 3 if shape == CAME_AND_WENT else year
    times = rng.integers(FIRST, FIRST + YEARS, USES)
    gone = {
        SUDDEN: times >= year,
        GRADUAL: (times - FIRST) / YEARS,
        CAME_AND_WENT: (times >= year) & (times < year + YEARS // 3),
    }[shape]
    is_new = rng.random(USES) < share * gone
    # The uses stop where either sense runs out.
    kept = (is_new.cumsum() <= len(senses[1])) & ((~is_new).cumsum() <= len(senses[0]))
    times, is_new = times[kept], is_new[kept]
    vectors = np.empty((len(times), senses[0].shape[1]))
    for these, where in zip(senses, (~is_new, is_new), strict=True):
        vectors[where] = rng.permutation(these)[: where.sum()]
    return year, times, vectors


def report(name: str, words: list[Senses]) -> None:
    rng = np.random.default_rng(0)
    print(f"{name}: {len(words)} words, {DRAWS} draws each")
    for shape, share in ((SUDDEN, 1), (SUDDEN, 0.6), (GRADUAL, 1), (CAME_AND_WENT, 1)):
        found = []
        for senses in words * DRAWS:
            year, times, vectors = planted(senses, shape, share, rng)
            units = np.arange(len(times))
            documents = Documents.of(vectors, units, times)
            cut, p_value = best_cut(documents, rng)
            change = changes(documents, cut, rng)[0]
            _, by_chance = best_cut(Documents.of(vectors, units, rng.permutation(times)), rng)
            covers = change.low <= year <= change.high
            found.append(
                (len(times), p_value, abs(change.time - year), covers, change.shape, by_chance)
            )
        table = pd.DataFrame(found, columns=["uses", "p", "error", "covers", "shape", "shuffled"])
        hits = table[table["p"] < 0.05]
        shares = {
            "found": len(hits) / len(table),
            "covered": hits["covers"].mean(),
            "called so": hits["shape"].eq(shape).mean(),
            "called otherwise": hits["shape"]
            .isin({SUDDEN, GRADUAL, CAME_AND_WENT} - {shape})
            .mean(),
            "p < 0.05 when shuffled": (table["shuffled"] < 0.05).mean(),
        }
        size = f"{table['uses'].median():.0f} uses, error {hits['error'].median():.0f} years"
        print(f"  {shape}, to {share:.0%}: {size},", *(f"{n} {v:.0%};" for n, v in shares.items()))


def semcor(data: Path) -> None:
    report("SemCor", list(filter(None, of_semcor(data))))


def english(data: Path) -> None:
    report("DWUG EN", list(filter(None, of_dwug(data / "dwug_en.zip"))))


def german(data: Path) -> None:
    report("DWUG DE", list(filter(None, of_dwug(data / "dwug_de.zip"))))


def state_of_the_union(data: Path) -> None:
    """Whether real dates pile up in one decade, and what is found once the addresses' are mixed."""
    study, rng = WholeCorpus("sotu"), np.random.default_rng(0)
    table = when(study)
    decades = (table.query("verdict == 'Changed'")["year"] // 10 * 10).value_counts()
    print(f"{decades.sum()} of {len(table)} changed; the fullest decades:\n{decades[:4]}")
    histories, p_values = Histories(study), []
    for word in table["word"].sample(400, random_state=0):
        history = histories.of(word, histories.sample(word), silent)[0]
        times = rng.permutation(histories.calendar.times)[history.uses.document_numbers]
        p_values.append(best_cut(history._replace(times=times).documents, rng)[1])
    print(f"p < 0.05 under shuffled dates: {np.mean(np.array(p_values) < 0.05):.1%} of 400")


if __name__ == "__main__":
    run_parts(__doc__, [semcor, english, german, state_of_the_union])
