"""From a result to text for standard output, or to the file that was asked for."""

import argparse
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import typed_path
from sc_core.runtime.storage import replacing

if TYPE_CHECKING:
    from sc_core.report.files import Exhibit
    from sc_core.study.provenance import Provenance


def new_file(endings: Sequence[str], name: str) -> Path:
    """Checked before the work starts. A file that exists might be the user's corpus."""
    path = typed_path(name)
    if path.exists():
        raise UserError(f"{name} exists already; remove it, or choose another name.")
    if path.suffix.lower() not in endings:
        raise UserError(f"The name of the file to write must end in {' or '.join(endings)}.")
    return path


def save(path: Path, content: bytes) -> str:
    with replacing(path) as draft:
        draft.write_bytes(content)
    return ""


def exhibited(
    exhibit: "Exhibit", args: argparse.Namespace, about: Callable[[], "Provenance"]
) -> str:
    from sc_core.report.files import as_file
    from sc_core.report.tables import FORMATS

    if args.output:
        return save(args.output, as_file(exhibit, args.output.suffix[1:].lower(), about()))
    return FORMATS[args.format](exhibit.table)


def record(values: dict[str, Any], format: str) -> str:
    import pandas as pd

    from sc_core.report.tables import to_csv, to_text

    if format == "json":
        return json.dumps(json.loads(pd.Series(values, dtype=object).to_json())) + "\n"
    if format == "csv":
        return to_csv(pd.DataFrame([values]))
    return to_text(pd.DataFrame(values.items(), columns=["figure", "value"], dtype=object))
