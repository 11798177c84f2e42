"""SemEval-2020 Task 1: `corpus1` and `corpus2`, each a sentence a line as tokens and as lemmas.

The lemmas say where the targets are, and the tokens are what the model reads.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from sc_core.corpus.document import Document, Mark
from sc_core.corpus.files import File
from sc_core.corpus.language import fold, modernise
from sc_core.corpus.source import Reading

_TEXT = re.compile(r"(?:.*/)?corpus([12])/(token|lemma)/[^/]+\.txt", re.IGNORECASE)
_TAG = re.compile(r"_(?:nn|vb)\b")
_WORD = re.compile(r"(?<!\S)\S*\w\S*")
_ALIKE = 0.5


def claims(file: File) -> bool:
    return bool(_TEXT.fullmatch(str(file.path)))


def read(file: File, reading: Reading) -> Iterator[Document]:
    """Read a lemma file together with its twin among the token files."""
    group, version = _place(file)
    same_corpus = [other for other in reading.files if claims(other) and _place(other)[0] == group]
    same_version = [other for other in same_corpus if _place(other)[1] == version]
    twins = [other for other in same_corpus if other not in same_version]
    if version == "token" and twins:
        return
    listed = [other.text() for other in reading.files if other.path.name.lower() == "targets.txt"]
    targets = set(modernise(" ".join(listed)).split())
    twin = twins[same_version.index(file)] if len(twins) == len(same_version) else file
    if sum(1 for _ in twin.lines()) != sum(1 for _ in file.lines()):
        reading.report.skip(
            twin.path, "its lines do not match the lemma file's, which is read instead"
        )
        twin = file
    for number, (tokens, lemmas) in enumerate(zip(twin.lines(), file.lines(), strict=True), 1):
        text, marks = _marked(tokens.strip(), lemmas.strip(), targets)
        yield Document(
            f"{file.path.stem}, line {number}", text, None, {"group": group}, True, marks
        )


def _place(file: File) -> tuple[str, str]:
    """Return the corpus's number, and which version the file is: token or lemma."""
    *_, corpus, version, _ = file.path.parts
    return corpus[-1], version.lower()


def _marked(tokens: str, lemmas: str, targets: set[str]) -> tuple[str, tuple[Mark, ...]]:
    """Return the line without tags, and its targets.

    If a target is not found among the tokens, the lemma line is used instead.
    """
    text, lemmas = _TAG.sub("", tokens), modernise(lemmas)
    if targets.isdisjoint(lemmas.split()) and not _TAG.search(lemmas):
        return text, ()
    wanted, words = _WORD.findall(lemmas), list(_WORD.finditer(text))
    marks = []
    for place, lemma in enumerate(wanted):
        if lemma in targets or _TAG.search(lemma):
            word = _counterpart(_TAG.sub("", lemma), place, len(wanted), words)
            if word is None:
                return (text, ()) if tokens == lemmas else _marked(lemmas, lemmas, targets)
            marks.append(Mark(lemma, *word.span()))
    return text, tuple(marks)


def _counterpart(
    lemma: str, place: int, count: int, words: list[re.Match[str]]
) -> re.Match[str] | None:
    """Find a lemma's token: in its place or, if the lines differ in length, a like one nearby."""

    def likeness(at: int) -> float:
        return SequenceMatcher(None, fold(lemma), fold(words[at][0])).ratio()

    slack = abs(len(words) - count)
    near = range(max(0, place - slack), min(len(words), place + slack + 1))
    expected = place * len(words) / count
    alike = [at for at in near if likeness(at) >= _ALIKE or (not slack and likeness(at) > 0.2)]
    best = max(alike, key=lambda at: (likeness(at) > 0.7, -abs(at - expected)), default=None)
    return None if best is None else words[best]
