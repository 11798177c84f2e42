"""From a result to text for standard output, or to the file that was asked for."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sc_core.cli.reporter import Reporter
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import typed_path
from sc_core.runtime.storage import replacing

if TYPE_CHECKING:
    from sc_core.report.requests import Request


def new_file(endings: Sequence[str], name: str) -> Path:
    """Check a file's name before the work starts. One that exists may be a corpus."""
    path = typed_path(name)
    if path.exists():
        raise UserError(f"{name} exists already; remove it, or choose another name.")
    if path.suffix.lower() not in endings:
        raise UserError(f"The name of the file to write must end in {' or '.join(endings)}.")
    return path


def answer(request: "Request", args: argparse.Namespace, reporter: Reporter) -> str:
    """Save a request's result as the file that was asked for, or return it as text."""
    from sc_core.report.tables import FORMATS

    if not args.output:
        return FORMATS[args.format](request.exhibit(reporter).table)
    content = request.file(args.output.suffix[1:].lower(), reporter)
    with replacing(args.output) as draft:
        draft.write_bytes(content)
    return ""


def record(values: dict[str, Any], format: str) -> str:
    import pandas as pd

    from sc_core.report.tables import to_csv, to_text

    if format == "json":
        return json.dumps(json.loads(pd.Series(values, dtype=object).to_json())) + "\n"
    if format == "csv":
        return to_csv(pd.DataFrame([values]))
    return to_text(pd.DataFrame(values.items(), columns=["figure", "value"], dtype=object))
