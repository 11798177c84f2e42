"""What `semchange inspect` prints."""

import json
from typing import Any

import pandas as pd

from sc_core.cli import outputs
from sc_core.corpus.overview import overview
from sc_core.corpus.period import Period
from sc_core.report.tables import to_text


def inspection(text: Period, format: str) -> str:
    seen, report = overview(text), text.corpus.report
    figures: dict[str, Any] = {
        "documents": int(text.documents.sum()),
        "tokens": text.token_count,
        "years": text.years,
        "undated": seen.undated,
        "empty": report.empty_count,
        "sentences": int(text.documents[text.corpus.sentence_document].sum()),
        "language": text.corpus.language,
        "formats": ", ".join(f"{name} ({count:,})" for name, count in report.formats.items()),
        "text_column": report.text_column,
        "dates_from": seen.dates_from,
    }
    if format == "csv":
        return outputs.record(figures, format)
    groups = [
        {"column": each.column, "from": each.origin, "values": _records(each.parts)}
        for each in seen.groupings
    ]
    if format == "json":
        details = {
            "date_choices": report.date_choices,
            "decades": _records(seen.decades),
            "groups": groups,
            "sample": _records(seen.sentences),
            "doubts": report.doubts,
        }
        return json.dumps(figures | details) + "\n"
    sections = [outputs.record({n: v for n, v in figures.items() if v != ""}, format)]
    if text.years:
        sections.append(_table(seen.decades, "decade"))
    for each in seen.groupings:
        sections.append(f"From {each.origin}:\n" + _table(each.parts, each.column))
    if seen.date_choices:
        choices = pd.DataFrame(seen.date_choices.items(), columns=["--date-column", "such as"])
        sections.append(to_text(choices))
    lines = (f"{s.document} ({s.year or 'undated'}): {s.text}" for s in seen.sentences)
    printable = ("".join(filter(str.isprintable, line)) + "\n" for line in lines)
    return "\n".join([*sections, "Sentences, as the model reads them:\n" + "".join(printable)])


def _records(rows: list[Any]) -> list[dict[str, Any]]:
    return [row._asdict() for row in rows]


def _table(parts: list[Any], heading: str) -> str:
    return to_text(pd.DataFrame(parts, columns=[heading, "documents", "words"]))
