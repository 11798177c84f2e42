"""Human judgments of how much each word changed."""

from pathlib import Path
from typing import NamedTuple

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.files import on_disk, open_files
from sc_core.corpus.readers import wug
from sc_core.evaluate.gold_table import GoldTable
from sc_core.evaluate.pairs import Judgments, read_judgments
from sc_core.evaluate.senses import Clusters, read_clusters
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import typed_path

# A data set's own gold, best first: Word Usage Graphs, then SemEval. DURel's is its one table.
_OWN_GOLD = (
    "stats/opt/stats_groupings.?sv",
    "stats/stats_groupings.?sv",
    "stats_groupings.?sv",
    "truth/graded.txt",
)


class Gold(NamedTuple):
    # By word: higher for more change.
    graded: dict[str, float]
    # Sentences that say which column was read, and which rows were not.
    notes: list[str]
    # By word: 1 for changed and 0 for stable. These three are empty where the data has none.
    binary: dict[str, float]
    judgments: Judgments
    clusters: Clusters


def read_gold(
    source: str, table: Path | None = None, column: str = "", direction: str = ""
) -> Gold:
    """Read a data set's own gold, or this table in its place.

    `column` and `direction` are needed where the table leaves them unclear.
    """
    graded, binary = gold_tables(source, table)
    path = typed_path(source)
    of_uses = ({}, []) if source in BUILTIN else (read_judgments(path), read_clusters(path))
    changed = binary.values(binary.columns[0]).values if binary else graded.binary
    return Gold(*graded.graded(column, direction), changed, *of_uses)


def gold_tables(source: str, table: Path | None = None) -> tuple[GoldTable, GoldTable | None]:
    """Find the table of graded change, and the binary one that SemEval keeps beside it."""
    if table:
        beside = table.with_name("binary.txt")
        binary = on_disk(beside) if table.name == "graded.txt" and beside.is_file() else None
        return GoldTable.read(on_disk(table)), GoldTable.read(binary) if binary else None
    if source not in BUILTIN:
        with open_files(typed_path(source)) as files:
            known = [file for pattern in _OWN_GOLD for file in files if file.path.match(pattern)]
            tables = [f for f in files if f.suffix in (".csv", ".tsv") and not wug.claims(f)]
            binary = next((f for f in files if f.path.match("truth/binary.txt")), None)
            # A corpus that is itself one table is not its own gold.
            if known or len(tables) == 1 < len(files):
                return GoldTable.read((known or tables)[0]), GoldTable.read(
                    binary
                ) if binary else None
    raise UserError("This corpus has no gold of its own; pick a benchmark or give a gold table.")
