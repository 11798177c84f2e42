"""What a TEI header says about its text, above all which of its many dates is the text's own."""

import re
from typing import Any

from sc_core.corpus.dates import year_of
from sc_core.corpus.readers.markup import local_name, plain_text
from sc_core.corpus.source import Reading

XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_SOURCE = "source edition"
# Likeliest first.
_DATES = {
    "sent": "{*}teiHeader//{*}correspAction[@type='sent']//{*}date",
    "created": "{*}teiHeader/{*}profileDesc/{*}creation//{*}date",
    "first edition": "{*}teiHeader//{*}sourceDesc//*[@type='firstEdition']//{*}date",
    "original date": "{*}teiHeader//{*}origDate",
    "setting": "{*}teiHeader//{*}settingDesc//{*}setting/{*}date",
    _SOURCE: "{*}teiHeader//{*}sourceDesc//{*}date",
    "title page": "{*}text//{*}docDate",
}
_ATTRIBUTES = ("when", "when-iso", "value", "notBefore", "from", "notAfter", "to")
_LIFETIME = re.compile(r"\d\d\??\s*[-–]\s*(\d{3,4})")
_ANCIENT_LANGUAGES = ("la", "lat", "grc")
# Works are often first printed some years after their author's death.
_YEARS_TO_PUBLISH = 30
_FIRST_YEAR_OF_MODERN_EDITIONS = 1800
_DOUBTS = (
    "{} is dated by the imprint of its source, which may be a later edition.",
    "The only date of {} is that of a later edition, and was not used.",
)


def describe(work: Any, name: str, reading: Reading) -> tuple[dict[str, str], str]:
    """Return a text's metadata, and the name of its date there, if it has one."""
    titles = ((n, work.find(f".//{{*}}titleStmt/{{*}}{n}")) for n in ("author", "title"))
    metadata = {n: plain_text(element) for n, element in titles if element is not None}
    if id := work.get(XML_ID):
        metadata["id"] = id
    earliest = {}
    for field, path in _DATES.items():
        dates = [(year, text, e) for e in work.findall(path) for year, text in _dates(e)[:1]]
        if dates:
            _, metadata[field], earliest[field] = min(dates, key=lambda date: date[0])
    field = next(iter(earliest), "")
    if field == _SOURCE and not reading.source.date_column:
        year = year_of(metadata[field]) or 0
        if _is_later_edition(work, earliest[field], year, metadata.get("author", "")):
            field = "title page" if metadata.get("title page", "9") < str(year) else ""
            doubt = "" if field else _DOUBTS[1]
        else:
            doubt = _DOUBTS[0] * (local_name(earliest[field].getparent()) == "imprint")
        if doubt:
            reading.report.doubt(doubt, name)
    return metadata, field


def _dates(element: Any) -> list[tuple[int, str]]:
    written = (*(element.get(name, "") for name in _ATTRIBUTES), plain_text(element))
    return [(year, text) for text in written if (year := year_of(text)) is not None]


def _is_later_edition(work: Any, date: Any, year: int, author: str) -> bool:
    source = next(date.iterancestors("{*}bibl", "{*}monogr", "{*}biblFull"), date)
    if source.find("{*}editor") is not None or source.get("type") == "digitalSource":
        return True
    if (life := _LIFETIME.search(author)) and year > int(life[1]) + _YEARS_TO_PUBLISH:
        return year >= _FIRST_YEAR_OF_MODERN_EDITIONS
    languages = (each.get(_XML_LANGUAGE) for each in work.iter("{*}TEI", "{*}text", "{*}body"))
    return year >= _FIRST_YEAR_OF_MODERN_EDITIONS and any(
        n in _ANCIENT_LANGUAGES for n in languages
    )
