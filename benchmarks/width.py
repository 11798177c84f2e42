"""The waits in docs/performance.md: every feature, by interface, corpus size and language."""

import gzip
import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path

from common import SEMCHANGE, command, empty_home, run_parts, seconds
from playwright.sync_api import Page, sync_playwright

from sc_core import Study, concordance, rank, with_substitutes, word_story, word_timeline
from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus
from sc_core.word.cloud import word_cloud
from sc_core.word.concordance import LineChoice
from sc_core.workspace.corpora import Library

SOURCES = {"en": ("english_1800s", "english_today"), "de": ("german_novels",)}
WORDS = {"en": "time,man,day,make,good", "de": "Zeit,Mann,Tag,machen,gut"}
SIZES = (10_000, 10_000_000)


def write_corpus(data: Path, language: str, tokens: int, path: Path) -> None:
    """Real paragraphs in two groups; past the end of the text, again with a word added."""
    texts = [
        json.loads(line)["text"]
        for name in SOURCES[language]
        for line in gzip.open(data / f"{name}.jsonl.gz", "rt", encoding="utf-8")  # noqa: SIM115
    ]
    paragraphs = [paragraph for text in texts for paragraph in text.split("\n")]
    written = 0
    with path.open("w", encoding="utf-8") as file:
        for number in count():
            lap, first = divmod(number * 20, len(paragraphs))
            text = "\n".join(paragraphs[first : first + 20])
            text = text.replace(". ", f" n{lap}. ") if lap else text
            print(
                json.dumps(
                    {"text": text, "group": number % 2, "year": 1900 + number % 100},
                    ensure_ascii=False,
                ),
                file=file,
            )
            written += len(text.split())
            if written >= tokens:
                return


@contextmanager
def dashboard(path: str = "", **environment: str) -> Iterator[tuple[Page, float]]:
    """A page on a new server, and the time at which that server was started."""

    with socket.socket() as probe, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 1300})
        page.add_init_script(RECORD_DRAWN_TEXT)
        page.set_default_timeout(300_000)
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
        probe.close()
        start, quiet = time.perf_counter(), subprocess.DEVNULL
        server = subprocess.Popen(
            [SEMCHANGE, "--no-browser", "--port", str(port)],
            env=os.environ | environment,
            stdout=quiet,
            stderr=quiet,
        )
        try:
            for _ in range(1000):
                with (
                    suppress(OSError),
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/_stcore/health"),
                ):
                    break
                time.sleep(0.02)
            page.goto(f"http://127.0.0.1:{port}/{path}")
            yield page, start
        finally:
            server.terminate()


def until(page: Page, condition: str) -> None:
    page.wait_for_function(condition, polling=10)


# A table is a canvas, so its latest text is caught as it is drawn.
RECORD_DRAWN_TEXT = """
const fillText = CanvasRenderingContext2D.prototype.fillText;
let last = 0;
window.drawn = "";
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    if (performance.now() - last > 8) window.drawn = "";
    last = performance.now();
    window.drawn += text;
    return fillText.call(this, text, ...rest);
};
"""
CELLS = "window.drawn"
POINTS = (
    "[...document.querySelectorAll('[class*=st-key-cloud] .point')]"
    ".map(point => point.getAttribute('transform')).join()"
)
SECTIONS = {
    "Senses": "document.querySelector('.st-key-sense-word-0')?.innerText ?? ''",
    "Timeline": "document.querySelector('.st-key-heat-map-word .hm')?.tagName ?? ''",
    "Concordance": CELLS,
}


def wait_after(page: Page, action: Callable[[], object], watched: str) -> float:
    """Seconds from an action until the watched part of the page shows something new."""
    page.wait_for_timeout(1500)
    before = json.dumps(page.evaluate(watched))
    return seconds(lambda: (action(), until(page, f"!['', {before}].includes({watched})")))


def pick(page: Page, label: str, option: str, watched: str) -> float:
    page.wait_for_timeout(1000)
    page.get_by_role("combobox", name=label, exact=True).first.click()
    page.keyboard.type(option)
    return wait_after(page, lambda: page.keyboard.press("Enter"), watched)


def go(page: Page, name: str, watched: str) -> float:
    link = page.locator(".st-key-navigation").get_by_role("link", name=name)
    return wait_after(page, lambda: link.dispatch_event("click"), watched)


def tour(page: Page, word: str) -> dict[str, float]:
    """Each step once, on vectors that exist."""
    search = page.get_by_placeholder("Search")
    waits = {"filter": wait_after(page, lambda: (search.fill(word), search.press("Enter")), CELLS)}
    waits["Word page"] = go(page, "Word", POINTS)
    waits["another word"] = pick(page, "Word", word, POINTS)
    umap = page.get_by_text("UMAP", exact=True)
    waits["UMAP"] = wait_after(page, lambda: umap.dispatch_event("click"), POINTS)
    for name, watched in SECTIONS.items():
        button = page.get_by_role("radio", name=name, exact=True)
        waits[name] = wait_after(page, partial(button.dispatch_event, "click"), watched)
    waits["Methods page"] = go(page, "Methods", CELLS)
    waits["Ranking page"] = go(page, "Ranking", CELLS)
    waits["metric"] = pick(page, "Metric", "Canberra", CELLS)
    waits["covariance"] = pick(page, "Covariance mode", "Diagonal", CELLS)
    return waits


def show(name: str, waits: dict[str, float]) -> None:
    print(
        f"{name}: " + ", ".join(f"{step} {value:.2f}" for step, value in waits.items()), flush=True
    )


def demo(data: Path) -> None:
    """Offline, with no model on disk: the very first start, and a later one."""
    with empty_home() as home:
        for name in ("first start", "later start"):
            with dashboard(HF_HOME=str(home / "none"), HF_HUB_OFFLINE="1") as (page, start):
                until(page, CELLS)
                waits = {"ranking on screen": time.perf_counter() - start}
                page.wait_for_timeout(30_000)
                show(name, waits | tour(page, rank(Study("sotu"))["word"][4]))
    show("CLI", {"--help": command("--help")[0]})


def checking(data: Path) -> None:
    """From a key to the next question, beside the wait for a filter of the ranking."""
    question = "document.querySelector('.st-key-question')?.innerText ?? ''"
    with empty_home(), dashboard() as (page, _):
        until(page, CELLS)
        page.wait_for_timeout(30_000)
        search = page.get_by_placeholder("Search")
        waits = {"filter": wait_after(page, lambda: search.fill("energy"), CELLS)}
        page.goto(f"{page.url.split('?')[0]}word?word=energy&show=senses&task=check")
        until(page, question)
        each = sorted(
            wait_after(page, partial(page.keyboard.press, key), question)
            for key in "1212012121" * 2
        )
        show("answers", waits | {"median": each[10], "slowest": each[-1]})


def added(home: Path, path: Path) -> str:
    library = Library(home)
    name = library.draft_path(str(path))
    library.save(library.drafts()[name])
    return name


def story_waits(path: Path, word: str) -> dict[str, float]:
    """The model reads the timeline's uses and suggests names first; then each step is timed."""
    study = Study(path)
    story = word_story(study, word)
    first = {
        "first names": seconds(lambda: with_substitutes(study, story)),
        "first timeline": seconds(lambda: word_timeline(study, story)),
    }
    return first | {
        "senses": seconds(lambda: with_substitutes(study, word_story(study, word))),
        "timeline": seconds(lambda: word_timeline(study, story)),
        "concordance": seconds(lambda: concordance(study, word).chosen(LineChoice("left")).table),
    }


def story_commands(path: Path, word: str) -> dict[str, float]:
    saved = ["--show", "concordance", "--output", path.with_suffix(".xlsx")]
    return {
        "word": command("word", word, path)[0],
        "SVG": command("word", word, path, "--output", path.with_suffix(".svg"))[0],
        "concordance as Excel": command("word", word, path, *saved)[0],
        "report": command("report", path, "--word", word)[0],
    }


def sizes(data: Path) -> None:
    for language, words in WORDS.items():
        with empty_home() as home:
            rank(Study("tutorial", language=language, seed=1), ["cell"])
            for tokens in SIZES:
                path, name = home / f"{tokens}.jsonl", f"{language} {tokens:,}"
                write_corpus(data, language, tokens, path)
                index, memory = command("inspect", path)
                first, rank_memory = command("rank", path, "--words", words, "--format=csv")
                again = command("rank", path, "--words", words, "--format=csv")[0]
                show(
                    f"{name} CLI",
                    {
                        "index": index,
                        "GB": memory,
                        "rank": first,
                        "rank GB": rank_memory,
                        "again": again,
                    },
                )
                api = {"rank again": seconds(lambda p=path, w=words: rank(Study(p), w))}
                word = rank(Study(path), words)["word"][1]
                api["cloud"] = seconds(lambda p=path, w=word: word_cloud(Study(p), w, "tsne"))
                show(f"{name} API", api | story_waits(path, word))
                show(f"{name} CLI", story_commands(path, word))
                with dashboard(f"?corpus={added(home, path)}&words={words}") as (
                    page,
                    start,
                ):
                    until(page, CELLS)
                    started = {"start": time.perf_counter() - start}
                    page.wait_for_timeout(28_000)
                    show(f"{name} dashboard", started | tour(page, word))


def large(data: Path) -> None:
    """A hundred million tokens in one file, and looking words up in it."""
    with empty_home() as home:
        write_corpus(data, "en", 100_000_000, home / "large.jsonl")
        taken, memory = command("inspect", home / "large.jsonl")
        waits = {
            "import": taken,
            "GB": memory,
            "open": seconds(lambda: open_corpus(str(home / "large.jsonl"))),
        }
        period = whole(open_corpus(str(home / "large.jsonl")), "all")
        waits["period"] = seconds(lambda: period.distinct_token_count)
        for word in ("gay", "cell", "cell phone", "time", "people"):
            waits[word] = seconds(lambda w=word: period.uses(w)[:1000].passages())
        show(f"{len(period.corpus.token_type):,} tokens", waits)


if __name__ == "__main__":
    run_parts(__doc__, [demo, checking, sizes, large])
