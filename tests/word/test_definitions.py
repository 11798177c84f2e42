import functools
import gzip
import http.server
import json
import threading

import pytest

from sc_core import Study, UserError, analyse
from sc_core.corpus import wordnets
from sc_core.corpus.classes import WordClass

# Model-written.
SMALL = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="small" label="Small" language="en-GB" email="" license="CC0" version="1">
<LexicalEntry id="w"><Lemma writtenForm="cell" partOfSpeech="n"/><Sense id="s" synset="y"/></LexicalEntry>
<Synset id="y" ili="" partOfSpeech="n"><Definition>a small locked room in a prison</Definition>
<Example>The guard opened the cells.</Example></Synset>
</Lexicon></LexicalResource>"""


@pytest.fixture(autouse=True)
def no_wordnets(tmp_path, monkeypatch):
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path / "wordnets"))


def test_open_english_wordnet_defines_each_sense(data, run):
    assert "no wordnet" in run("word", "cell", "tutorial", "--show", "definitions", status=2).err
    assert "oewn:2024" in run("wordnet", "--add", data / "english-wordnet-2024.xml.gz").out
    rows = json.loads(
        run(*["word", "cell", "tutorial", "--show", "definitions", "--format", "json"]).out
    )
    first = {row["sense"].split("(")[1]: row["definition"] for row in rows if row["rank"] == 1}
    assert (
        len(rows) == 9 and "telephone" in first["cell phone)"] and "room" in first["prison cell)"]
    )
    nouns, verbs = (
        wordnets.look_up("address", each, "en") for each in (WordClass.NOUN, WordClass.VERB)
    )
    assert nouns and verbs and not set(nouns) & set(verbs)


def test_a_download_shows_progress_and_an_unlisted_sense_is_pointed_out(tmp_path):
    import wn

    (tmp_path / "small.xml.gz").write_bytes(gzip.compress(SMALL.encode()))
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        wn.config.add_project("small", "wordnet")
        for version, name in (("1", "small.xml.gz"), ("2", "gone.xml")):
            url = f"http://127.0.0.1:{server.server_port}/{name}"
            wn.config.add_project_version("small", version, url=url)
        stages = set()
        wordnets.add("small:1", lambda stage, *_: stages.add(stage))
        with pytest.raises(UserError, match=r"could not be added .*404"):
            wordnets.add("small:2")
        server.shutdown()
    assert stages == {"Downloading the wordnet", "Adding the wordnet"}
    table = analyse(Study("tutorial"), "cell").table("definitions")
    assert table["fits_none"].tolist() == (~table["sense"].str.contains("prison")).tolist()
    wordnets.remove("small:1")
    assert wordnets.installed() == []


@pytest.mark.parametrize(
    "content", ["", "word,sense", SMALL[:-40], SMALL.replace(' synset="y"', "")]
)
def test_a_damaged_wordnet_is_refused_and_adds_nothing(content, tmp_path):
    (tmp_path / "bad.xml").write_text(content)
    with pytest.raises(UserError, match=r"bad\.xml"):
        wordnets.add(str(tmp_path / "bad.xml"))
    assert wordnets.installed() == []
    with pytest.raises(UserError, match="no file, and no wordnet"):
        wordnets.add("nowhere")
