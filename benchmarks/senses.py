"""The figures on senses in docs/accuracy.md."""

import os
import random
import tempfile
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from common import run_parts

from sc_core import Study, analyse, headline, word_story
from sc_core.corpus import wordnets
from sc_core.corpus.classes import class_of_tags
from sc_core.corpus.passages import LoosePassages
from sc_core.corpus.query import Query
from sc_core.corpus.semcor import read_semcor
from sc_core.evaluate.senses import (
    JudgedWord,
    judged_words,
    our_senses,
    read_clusters,
    sense_agreement,
)
from sc_core.measure.evidence import Evidence
from sc_core.runtime.progress import silent
from sc_core.senses import claims as rules
from sc_core.senses.clusters import by_size
from sc_core.senses.correction import corrected_shares
from sc_core.senses.edits import EditedSense, Edits
from sc_core.senses.labelling import from_teaching
from sc_core.senses.shares import has_moved
from sc_core.word.definitions import best_entries

SETS = ("dwug_en.zip", "dwug_de.zip")
# The settings were chosen on the first so many of SemCor's frequent words, in a seeded order.
SEMCOR_WORDS_SEEN = 200


@cache
def dwug(path: Path) -> tuple[Study, dict[str, JudgedWord]]:
    study = Study(path, large_model="off")
    return study, judged_words(study, read_clusters(path), silent)


def agreement(data: Path) -> None:
    for name in SETS:
        _agreement(Study(data / name, large_model="off"), data / name)


def large(data: Path) -> None:
    """Every other English word, without the large model and with it."""
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(data / SETS[0]) as archive:
        uses = sorted(name for name in archive.namelist() if name.endswith("uses.csv"))
        archive.extractall(folder, uses[::2])
        for choice in ("off", "on"):
            _agreement(Study(folder, large_model=choice), data / SETS[0])


def _agreement(study: Study, source: Path) -> None:
    found = {n: sense_agreement(study, read_clusters(source), silent, n) for n in (0, 10, 20)}
    by_answers = {n: round(each["sense_ari"], 3) for n, each in found.items()}
    print(source.name, study.close_reading.models, "ARI by answers:", by_answers, flush=True)


def claims(data: Path) -> None:
    """A claim is right if the sense's commonest human cluster came or went in the same way."""
    for answers in (0, 20):
        tally: Counter[str] = Counter()
        for study, words in (dwug(data / name) for name in SETS):
            for word in words.values():
                tally.update(_judged_claims(study, word, answers))
        print(f"{answers} answers:", dict(sorted(tally.items())))


def _judged_claims(study: Study, word: JudgedWord, answers: int) -> Iterator[str]:
    labeller, known = our_senses(study, word, answers), word.truth != ""
    senses, _, clear = labeller.label(word.keys, word.vectors)
    real = {}
    for cluster in set(word.truth[known]):
        before, after = (np.mean(word.truth[end & known] == cluster) for end in word.ends)
        if rules.is_whole_change(before, after):
            real[cluster] = "gained" if after > before else "lost"
            yield "real"
    a, b = (np.eye(len(labeller.senses))[senses[end & clear]] for end in word.ends)
    moved = has_moved(
        Evidence.of(a, b, np.arange(len(a)), np.arange(len(b))), np.random.default_rng(0)
    )
    found = defaultdict(set)
    for number, status in enumerate(
        rules.statuses(word.keys, word.vectors, word.forms, word.ends, labeller, moved)
    ):
        if status.endswith(("gained", "lost")):
            cluster = Counter(word.truth[known & (senses == number)]).most_common(1)[0][0]
            kind = "possible" if status.startswith("possibly") else "asserted"
            yield kind
            if real.get(cluster) == status.split()[-1]:
                found[kind].add(cluster)
                yield f"{kind}, right"
    yield from ["real, asserted"] * len(found["asserted"])
    yield from ["real, asserted or possible"] * len(found["asserted"] | found["possible"])


def unclear(data: Path) -> None:
    """A use is right if it is in its sense's commonest human cluster."""
    for name in SETS:
        study, words = dwug(data / name)
        for answers in (0, 20):
            rows = []
            for word in words.values():
                senses, _, clear = our_senses(study, word, answers).label(word.keys, word.vectors)
                known = word.truth != ""
                for number in set(senses[known]):
                    inside = known & (senses == number)
                    commonest = Counter(word.truth[inside]).most_common(1)[0][0]
                    rows += zip(clear[inside], word.truth[inside] == commonest, strict=True)
            print(name, f"{answers} answers:", _by_clarity(rows))


def examples(data: Path) -> None:
    """Each human cluster of six or more uses is a sense, and some of its uses are the examples."""
    for name in SETS:
        study, words = dwug(data / name)
        for count in (1, 2):
            rng, rows, confidences = np.random.default_rng(0), [], []
            for word in [*words.values()] * 5:
                known = word.truth != ""
                truth, vectors = by_size(word.truth[known]), word.vectors[known]
                if (senses := (np.bincount(truth) >= 6).sum()) < 2:
                    continue
                given = [
                    rng.choice(np.flatnonzero(truth == n), count, False) for n in range(senses)
                ]
                described = {
                    n + 1: study.close_reading.without_topic(vectors[given[n]])
                    for n in range(senses)
                }
                edits = Edits(tuple(EditedSense(frozenset(), id=id) for id in described))
                rest = np.setdiff1d(np.flatnonzero(truth < senses), given)
                keys = word.keys[known][rest]
                found = from_teaching(keys, vectors[rest], edits, described).label(
                    keys, vectors[rest]
                )
                rows += zip(found.clear, found.sense == truth[rest], strict=True)
                confidences += list(found.confidence)
            print(
                name,
                f"{count} a sense:",
                _by_clarity(rows),
                f"mean confidence {np.mean(confidences):.2f}",
            )


def _by_clarity(rows: list[tuple[bool, bool]]) -> str:
    clear, right = np.array(rows).T
    return (
        f"{right.mean():.1%} right; {1 - clear.mean():.1%} unclear; "
        f"of the clear {right[clear].mean():.1%} right, of the unclear {right[~clear].mean():.1%}"
    )


def coverage(data: Path) -> None:
    """Each period's uses are the population: draw 100, and have the human clusters label some."""
    for name in SETS:
        study, words = dwug(data / name)
        labelled = [
            (w, our_senses(study, w).label(w.keys, w.vectors).sense) for w in words.values()
        ]
        for size in (15, 30, 60):
            rng = np.random.default_rng(0)
            rows = [row for each in labelled for row in _intervals(*each, size, rng)]
            true, ours, low, high = np.array(rows).T
            inside, middling = (low - 1e-9 <= true) & (true <= high + 1e-9), abs(true - 0.5) < 0.45
            print(
                f"{name}, {size} labels a period: {inside.mean():.1%} covered, "
                f"{inside[middling].mean():.1%} of shares from 5 to 95%; "
                f"width {np.mean(high - low):.2f}; "
                f"uncorrected error {abs(ours - true).mean():.2f}"
            )


def _intervals(
    word: JudgedWord, senses: np.ndarray, size: int, rng: np.random.Generator
) -> Iterator[tuple[float, ...]]:
    """People call a cluster by the sense that has most of it, unless a larger one has that."""
    count, name_of = senses.max() + 2, dict[str, int]()
    for cluster, _ in Counter(word.truth[word.truth != ""]).most_common():
        sense = np.bincount(senses[word.truth == cluster]).argmax()
        name_of[cluster] = count - 1 if sense in name_of.values() else sense
    for end in word.ends:
        population = np.flatnonzero(end & (word.truth != ""))
        theirs = np.eye(count)[[name_of[cluster] for cluster in word.truth[population]]]
        for rows in rng.integers(len(population), size=(100, 100)):
            ours = senses[population[rows]]
            counts = np.bincount(ours, minlength=count)
            _, low, high = corrected_shares(counts, ours[:size], theirs[rows[:size]])
            yield from zip(theirs.mean(axis=0), counts / 100, low, high, strict=True)


def definitions(data: Path) -> None:
    """A group is five or more SemCor uses of one sense, of a word with several in the wordnet."""
    by_word = defaultdict(list)
    for use in read_semcor(data / "semcor.zip"):
        if use.part_of_speech in ("NN", "VB", "JJ") and use.lemma not in ("be", "have", "do"):
            by_word[f"{use.lemma}_{use.part_of_speech}"].append(use)
    words = sorted(word for word, uses in by_word.items() if len(uses) >= 40)
    random.Random(0).shuffle(words)
    reading, places, is_odd, first = Study("sotu", large_model="off").close_reading, [], [], []
    with tempfile.TemporaryDirectory() as os.environ["WN_DATA_DIR"]:
        wordnets.add(str(data / "english-wordnet-2024.xml.gz"))
        import wn

        for word in words[SEMCOR_WORDS_SEEN : 2 * SEMCOR_WORDS_SEEN]:
            lemma, tag = word.split("_")
            entries = wordnets.look_up(lemma, class_of_tags(tag), "en")
            definition = {
                s.id.split("__")[1].replace(".", ":"): s.synset().definition()
                for s in wn.senses(lemma)
                if s.word().lemma() == lemma
            }
            groups = defaultdict(list)
            for use in by_word[word][:150]:
                groups[definition.get(use.sense)].append(use.passage)
            every = reading.vectors([LoosePassages([use.passage for use in by_word[word][:40]])])
            for right, passages in groups.items():
                if (
                    len(passages) >= 5
                    and len(entries) > 1
                    and right in [e.definition for e in entries]
                ):
                    uses = reading.vectors([LoosePassages(passages[:30])])
                    offer = best_entries(reading, Query.of(lemma), entries, uses, every, silent)
                    places.append([*(e.definition for e in offer.entries), right].index(right))
                    first.append(entries[0].definition == right)
                    others = [entry for entry in entries if entry.definition != right]
                    without = best_entries(reading, Query.of(lemma), others, uses, every, silent)
                    is_odd.append((offer.fits_none, without.fits_none))
    listed, unlisted = np.mean(is_odd, axis=0)
    print(
        f"{len(places)} groups: first {np.mean(np.array(places) == 0):.1%} (the wordnet's first: "
        f"{np.mean(first):.1%}), among three {np.mean(np.array(places) < 3):.1%}. "
        f"Said to fit none: {listed:.1%}, "
        f"and {unlisted:.1%} once the right one is taken out."
    )


def energy(data: Path) -> None:
    story = word_story(Study("sotu", large_model="off"), "energy")
    uses = story.uses.clear().table
    fuel = uses["sense"][uses["period_number"] == 1].mode()[0]
    for use in uses[uses["sense"].eq(fuel) & uses["period_number"].eq(0)].itertuples():
        print("Old, and called fuel:", use.left[-60:], use.word, use.right[:40])


def reading(data: Path) -> None:
    """Print the senses of words to read: ten from each of two corpora."""
    from sc_core.ranking.ranking import rank_scores

    sotu = Study("sotu", large_model="off")
    pair = Study(
        data / "english_1800s.jsonl.gz", data / "english_today.jsonl.gz", large_model="off"
    )
    changed = rank_scores(sotu)[100:160].sample(20, random_state=1)["word"].tolist()
    in_both = [word for word in changed[10:] if not pair.sample(word).problem]
    for study, words in ((sotu, changed[:10]), (pair, in_both)):
        for word in words:
            story = analyse(study, word).story()
            print(f"\n### {word}, {study.title}\n{headline(story)}")
            for number, label in enumerate(story.labels):
                uses = story.typical(number, 1000)
                print(f"- {label}")
                for use in uses.sample(min(4, len(uses)), random_state=0).itertuples():
                    print(f"    {use.period_number} {use.left[-55:]}*{use.word}*{use.right[:45]}")


if __name__ == "__main__":
    parts = [agreement, claims, unclear, examples, coverage, definitions, energy, reading, large]
    run_parts(__doc__, parts)
