"""Who gave a speech, from the lists of people and parties in its own file or in others."""

import re
from contextlib import suppress
from typing import Any

from sc_core.corpus.files import Unreadable
from sc_core.corpus.readers.markup import parse_xml, plain_text
from sc_core.corpus.readers.tei.header import XML_ID
from sc_core.corpus.source import Reading

_LIST = re.compile(r"<(\w+:)?(teiCorpus|listPerson|listOrg)\b")
# Likeliest first.
_PARTIES = ("parliamentaryGroup", "politicalParty")


class Speakers:
    def __init__(self, by_id: dict[str, Any]) -> None:
        self._by_id = by_id

    def describe(self, speech: Any, date: str) -> dict[str, str]:
        """Name the fields as ParlaMint's own tables do."""
        id = speech.get("who").lstrip("#")
        about = {"speaker_id": id, "speaker_role": speech.get("ana", "").partition(" ")[0][1:]}
        if (person := self._by_id.get(id)) is not None:
            names = person.findall("{*}persName")[:1]
            about["speaker_name"] = " ".join(
                " ".join(t for n in names for t in n.itertext()).split()
            )
            sexes = (sex.get("value") or plain_text(sex) for sex in person.findall("{*}sex"))
            about["speaker_gender"] = next(sexes, person.get("sex", ""))
            about["speaker_party"] = self._party(person, date)
        return {name: value for name, value in about.items() if value}

    def _party(self, person: Any, date: str) -> str:
        """Find the party that the speaker was in on that day."""
        current = [
            self._by_id.get(each.get("ref", "").lstrip("#"))
            for each in person.findall("{*}affiliation")
            if each.get("from", "")[:10] <= (date or "9")
            and date[: len(end := each.get("to", "9"))] <= end
        ]
        for role in _PARTIES:
            for party in (
                each for each in current if each is not None and each.get("role") == role
            ):
                names = party.findall("{*}orgName[@full='abb']") or party.findall("{*}orgName")
                return plain_text(names[0]) if names else str(party.get(XML_ID))
        return ""


def speakers_of(root: Any, reading: Reading) -> Speakers:
    if "speakers" not in reading.shared:
        listed: dict[str, Any] = {}
        for file in (file for file in reading.files if file.suffix == ".xml"):
            with suppress(Unreadable):
                listed |= _listed(parse_xml(file)) if _LIST.search(file.head[:1000]) else {}
            file.forget_head()
        reading.shared["speakers"] = listed
    own = _listed(root)
    return Speakers(reading.shared["speakers"] | own if own else reading.shared["speakers"])


def _listed(root: Any) -> dict[str, Any]:
    return {each.get(XML_ID): each for each in root.iter("{*}person", "{*}org")}
