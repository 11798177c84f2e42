"""CoNLL-U, vertical text and TEI."""

import itertools
import re

import pytest

from sc_core.corpus.period import whole
from sc_core.corpus.store import open_corpus


@pytest.fixture
def read(tmp_path):
    def saved_as(name, content):
        (tmp_path / name).write_text(content, "utf-8")
        return open_corpus(str(tmp_path / name), "en")

    return saved_as


def found(corpus, word):
    return [passage.parts()[:2] for passage in whole(corpus, "all").uses(word).passages()]


CONLLU = """# newdoc id = first
# date = 1851-03-14
# genre = letter
1 They they PRON PRP _ 2 nsubj _ _
2 record record VERB VBP _ 0 root _ _
2.1 record record VERB VBP _ _ _ _ _
3 records record NOUN NNS _ 2 obj _ SpaceAfter=No
4 . . PUNCT . _ 2 punct _ _

1 a broken line

# newdoc
# genre = chat
1-2 Gimme _ _ _ _ _ _ _ _
1 Gim give VERB VB _ 0 root _ _
2 me I PRON PRP _ 1 iobj _ _
3 mice mouse NOUN NNS _ 1 obj _ _
"""


def test_conllu_keeps_lemmas_and_parts_of_speech(read):
    corpus = read(
        "a.conllu", re.sub(r"(?m)^\d(?! a b).*", lambda m: m[0].replace(" ", "\t"), CONLLU)
    )
    assert list(corpus.sentences) == ["They record records.", "Gimme mice"]
    assert [document.year for document in corpus.documents] == [1851, None]
    assert corpus.groups == {"genre": ["chat", "letter"]}
    assert len(found(corpus, "record")) == 2
    for noun in ("record_NOUN", "record/noun", "record_nn"):
        assert found(corpus, noun) == [("They record ", "records")]
    assert found(corpus, "give") == found(corpus, "gimme") == [("", "Gimme")]
    assert corpus.report.skipped[0][0] == "a.conllu, sentence 2"


def test_real_conllu_gives_back_its_own_text(data):
    path = data / "samples" / "german.conllu"
    corpus, text = open_corpus(str(path)), path.read_text("utf-8")
    assert list(corpus.sentences) == [
        " ".join(s.split(" ")) for s in re.findall(r"(?m)^# text = (.*)", text)
    ]
    assert (corpus.language, len(corpus.documents)) == ("de", text.count("# newdoc"))
    assert len(found(corpus, "Jahr_NOUN")) == text.count("\tJahr\tNOUN\t") > 5


TOKENS = [
    ("They", "they", "PP"),
    ("record", "record", "VVP"),
    ("old", "old", "JJ"),
    ("records", "record", "NNS"),
    ("&amp;", "&amp;", "CC"),
    ("a", "a", "DT"),
    ("record", "record", "NN"),
]


@pytest.mark.parametrize("name", ["a.vrt", "a.xml"])
@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_vertical_text_in_any_column_order(read, order, name):
    tokens = "\n".join("\t".join(token[n] for n in order) for token in TOKENS)
    body = f"<s>\n{tokens}\n<g/>\n.\t.\t.\n</s>"
    corpus = read(
        name,
        f'<doc id="a" year="1851" genre="R&D">\n{body}\n</doc>\n<doc genre=\'law\'>\n{body}\n</doc>',
    )
    assert list(corpus.sentences) == ["They record old records & a record."] * 2
    assert (corpus.documents[0], corpus.groups["genre"]) == (("a", 1851), ["R&D", "law"])
    assert [word for _, word in found(corpus, "record_noun")] == ["records", "record"] * 2


def test_vertical_text_with_declared_columns_and_no_sentence_tags(read):
    header = "<!-- #vrt positional-attributes: ref lemma word pos -->\n"
    corpus = read("a.vrt", header + "1\t|go|\tWent\tV\n2\t.\t.\tP\n3\t|be|\tWas\tV\n")
    assert list(corpus.sentences) == ["Went .", "Was"]
    assert found(corpus, "go") == [("", "Went")]


def tei(body, doctype=""):
    return f"""{doctype}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <publicationStmt><date>2021</date></publicationStmt>
    <sourceDesc><bibl><date when="1851-03"/></bibl></sourceDesc></fileDesc></teiHeader>
    <text><front><p>Title page</p></front><body>{body}</body><back><p>Index</p></back></text></TEI>"""


def test_tei_gives_one_reading_of_the_body(read):
    corpus = read(
        "a.xml",
        tei("""<head>One</head><p>The <choice><sic>cel</sic><corr>cell</corr></choice> was
        <hi>c</hi>old<note>A note.</note>, <!-- hm -->and the pri-
        <lb break="no"/>soner <del>wept</del> slept<lb/>un-<lb/>easily.</p>"""),
    )
    assert list(corpus.sentences) == ["One", "The cell was cold, and the prisoner slept uneasily."]
    assert corpus.years == (1851, 1851)


def test_tei_reads_no_external_entity(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}"><!ENTITY c "cell">]>'
    assert list(read("a.xml", tei("<p>A &x;&c;.</p>", doctype)).sentences) == ["A cell."]


def test_a_real_tei_novel(data):
    corpus = open_corpus(str(data / "samples" / "novel.tei.xml"))
    assert corpus.years == (1887, 1887)
    assert len(corpus.token_type) == pytest.approx(14_002, rel=0.03)
    assert not found(corpus, "ELTeC")
