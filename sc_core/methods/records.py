"""What is kept of each scored word: a small record of numbers and text."""

import gzip
import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sc_core.corpus.index import hash_texts
from sc_core.embed import shipped
from sc_core.embed.cache import BlobTable
from sc_core.runtime.storage import replacing

Record = dict[str, Any]


class RecordCache:
    """Records by name, on disk or among those that come with the product."""

    def __init__(self, key: str) -> None:
        self.key, self._table = key, BlobTable(key)

    def find(self, names: Sequence[str]) -> dict[str, Record]:
        stored = {names[n]: json.loads(blob) for n, blob in self._table.select(hash_texts(names))}
        if self._is_shipped:
            records = _shipped(self.key)
            stored |= {name: records[name] for name in names if name in records}
        return stored

    def put(self, records: Mapping[str, Record]) -> None:
        blobs = [json.dumps(record).encode() for record in records.values()]
        self._table.put(hash_texts(list(records)), blobs)

    def ship(self, names: Sequence[str]) -> None:
        """Make these records come with the product."""
        rounded = json.loads(
            json.dumps(self.find(names)), parse_float=lambda x: float(f"{float(x):.6g}")
        )
        with replacing(shipped.FOLDER / f"{self.key}.json.gz") as draft:
            draft.write_bytes(gzip.compress(json.dumps(rounded).encode(), mtime=0))

    @property
    def _is_shipped(self) -> bool:
        return (shipped.FOLDER / f"{self.key}.json.gz").exists()


@lru_cache(maxsize=8)
def _shipped(key: str) -> dict[str, Record]:
    return dict(json.loads(gzip.decompress((shipped.FOLDER / f"{key}.json.gz").read_bytes())))
