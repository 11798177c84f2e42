"""Formats whose annotation must not be read as words. The samples are model-written."""

import pytest

from sc_core.corpus.period import whole

SAVED_AS = [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n")]
WORDS = [
    *(("The", "the", "at"), ("café", "café", "nn1"), ("has", "have", "vhz"), ("n't", "n't", "xx")),
    *(
        ("cells", "cell", "nn2"),
        (".", ".", "y"),
        ("It", "it", "pph1"),
        ("shut", "shut", "vvd"),
        (".", ".", "y"),
    ),
]
SENTENCES = ["The café hasn't cells.", "It shut."]


def each_word(pattern, words=WORDS):
    return "".join(pattern.format(*word, word[2].upper(), n) for n, word in enumerate(words))


def in_sentences(pattern, sentence):
    return "".join(sentence.format(each_word(pattern, part)) for part in (WORDS[:6], WORDS[6:]))


W = '<w lemma="{1}" pos="{3}">{0}</w>'
TEI = '<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{}</body></text></TEI>'
TAGGED = {
    "fic_1851_7.txt": "@@7\t\t\n<p>\t<p>\tnull\n" + each_word("{0}\t{1}\t{2}\n") + "q!\tq!\tq!\n",
    "wlp_1851.TXT": "7\t90\t@@7\t\t\n" + each_word("7\t9{4}\t{0}\t{1}\t{2}\n"),
    "excel_1851.csv": "textID;word;lemma;PoS\n7;@@7;;\n" + each_word("7;{0};{1};{2};\n"),
    "spaces_1851.txt": "##7\n" + each_word("{0} {1} {2}\n"),
    "treetagger_1851.txt": each_word("{0}\t{3}\t{1}\n"),
    "tagged_1851.txt": each_word("{0}_{3} "),
    "slashes_1851.txt": each_word("{0}/{2} "),
    "tagant_1851.txt": each_word("{0}_{3}_{1} "),
    "clmet.txt": f"<id>1</id>\n<year>1851</year>\n<text>\n<p>\n{each_word('{0}_{3} ')}\n</p>\n</text>",
    "a_1851.pos": "<P_1>/CODE\n" + in_sentences("{0}/{3} ", "{} A,1.1/ID\n\n"),
    "a_1851.PSD": "( (CODE <P_1>))\n"
    + in_sentences("\n\t({3} {0})", "( (IP-MAT (NP-SBJ *con*) (C 0) {})\n  (ID A,1.1))\n\n"),
    "lemmas_1851.psd": in_sentences(" ({3} {0}-{1})", "( (IP-MAT {}) (ID A,.1))\n"),
    "korp.xml": '<corpus id="c"><text datefrom="18510101"><paragraph>'
    + in_sentences('<w pos="{3}" lemma="|{1}|other|">{0}</w>\n', '<sentence id="1">{}</sentence>')
    + "</paragraph></text></corpus>",
    "sparv.xml": '<?xml version="1.0"?>\n<text date="1851">'
    + in_sentences('<token pos="{3}" baseform="|{1}|">{0}</token>', "<sentence>{}</sentence>")
    + "</text>",
    "tight_1851.xml": TEI.format(in_sentences(W, "<s>{}</s>")),
    "loose_1851.xml": TEI.format(f"<p>{each_word(W + chr(10))}</p>"),
}


@pytest.mark.parametrize(("encoding", "line_end"), SAVED_AS)
@pytest.mark.parametrize("name", TAGGED)
def test_tagged_text_gives_its_sentences_lemmas_and_tags(saved, name, encoding, line_end):
    corpus = saved({name: TAGGED[name]}, encoding, line_end)
    assert (list(corpus.sentences), corpus.years, len(corpus.token_type)) == (
        SENTENCES,
        (1851, 1851),
        7,
    )
    text = whole(corpus, "all")
    assert [passage.parts() for passage in text.uses("cell_nn").passages()] == [
        ("The café hasn't ", "cells", ".")
    ]
    assert (text.count("shut_vv"), text.count("shut_nn")) == (1, 0)


UNTAGGED = {
    "coca_1851.txt": "textID\ttext\n\n##7 <h> The café has n't cells . <p> @!HOST It shut .\n",
    "coha_1851.txt": "@@7\n\nThe café has n't cells . It shut .\n",
    "CLMET3_1_1_1.txt": "<id>1</id>\n<period>1850-1920</period>\n<decade>1850s</decade>\n<year>1851</year>\n"
    '<notes></notes>\n<text>\n<p>\n<page n="1"/> The caf&eacute;\nhas n\'t cells . It shut .\n</p>\n</text>\n',
    "docs.txt": '<doc YEAR="1851">\nThe café hasn\'t <i>cells</i> . It shut .\n</doc>\n',
}


@pytest.mark.parametrize(("encoding", "line_end"), SAVED_AS)
@pytest.mark.parametrize("name", UNTAGGED)
def test_headers_and_markers_are_no_words(saved, name, encoding, line_end):
    corpus = saved({name: UNTAGGED[name]}, encoding, line_end)
    assert list(corpus.sentences) == ["The café hasn't cells .", "It shut ."]
    assert [document.year for document in corpus.documents] == [1851]


@pytest.mark.parametrize(
    "name", ["fic_1851_7.txt", "tagged_1851.txt", "coha_1851.txt", "docs.txt", "a.vrt"]
)
def test_a_file_read_in_pieces_equals_one_read_at_once(saved, monkeypatch, name):
    vertical = "<text>\n" + in_sentences("{0}\t{1}\t{3}\n", "<s>\n{}</s>\n") + "</text>"
    files = {name: "\n".join([(TAGGED | UNTAGGED | {"a.vrt": vertical})[name]] * 9)}
    at_once = saved(files)
    monkeypatch.setattr("sc_core.corpus.readers.pieces.CHARACTERS_AT_ONCE", 130)
    in_pieces = saved(files)
    assert (list(in_pieces.sentences), in_pieces.documents) == (
        list(at_once.sentences),
        at_once.documents,
    )


def test_blanks_in_word_lemma_tag_lines(saved):
    lines = "@@7\t\t\nA\ta\tat1\n" + "@\t@\tii\n" * 10 + "cell\tcell\tnn1\n"
    assert list(saved({"a.txt": lines}).sentences) == ["A […] cell"]


@pytest.mark.parametrize(
    "text",
    [
        "\tThe first line is indented.\n\tSo is the second.\n\tAnd the third.",
        "A:\tHello there.\nB:\tHello.\nA:\tIs it cold?",
        "S1\tHello there.\nS2\tHello.\nS1\tIs it cold?",
        "Well, he said, it is in notes.txt\nYes, she said, or in drafts.txt",
        "<3 is how she signed it. Write to a_b or and/or.",
    ],
)
def test_plain_text_is_not_taken_for_another_format(saved, text):
    assert saved({"a.txt": text}).report.formats == {"plain text": 1}


def test_penn_letters_have_their_own_dates_and_spellings(saved):
    tree = "( (METADATA (AUTHOR A_B:FEMALE:_:1545:36) (LETTER B_{}:E2:{}:COPY))\n (IP-MAT {}) (ID B,1.1))\n\n"
    first = tree.format(1, 1581, "(D +Te) (NS $celles) (MD shal@) (BE @be) (NP *T*-1) (PUNC .)")
    corpus = saved({"b.psd": first + tree.format(2, 1602, "(NPR Rome) (VAN seen)")})
    assert list(corpus.sentences) == ["Þe celles shalbe.", "Rome seen"]
    assert corpus.documents == [("B_1", 1581), ("B_2", 1602)]
    assert [whole(corpus, "all").count(word) for word in ("celles_NOUN", "see_VERB")] == [1, 1]


def test_speeches_in_vertical_text_are_documents(saved):
    speech = '<speech id="{0}" date="{1}-03-02" speaker_party="{0}" speaker_birth="1950">\nTaxes\tTaxes\ttax\tNOUN\n</speech>\n'
    corpus = saved(
        {
            "a.vert": speech.format("Red", 1998)
            + '<note type="head"/>\n'
            + speech.format("Blue", 2019)
        }
    )
    assert (corpus.documents, next(iter(corpus.groups))) == (
        [("Red", 1998), ("Blue", 2019)],
        "speaker_party",
    )


def test_speeches_in_tei_have_their_speakers_party_of_that_day(saved):
    namespace = 'xmlns="http://www.tei-c.org/ns/1.0"'
    people = f"""<listPerson {namespace}><person xml:id="P"><persName><forename>Speaker</forename><surname>One</surname></persName>
    <sex value="F"/><affiliation ref="#house"/><affiliation ref="#r" to="2010"/><affiliation ref="#b" from="2011-01-01"/></person></listPerson>"""
    party = '<org xml:id="{}" role="politicalParty"><orgName full="yes">Long</orgName><orgName full="abb">{}</orgName></org>'
    parties = f'<listOrg {namespace}><org xml:id="house" role="parliament"/>{party.format("r", "Red")}{party.format("b", "Blue")}</listOrg>'
    day = f"""<TEI {namespace}><teiHeader><profileDesc><settingDesc><setting><date when="{{0}}-06-01"/></setting></settingDesc></profileDesc></teiHeader>
    <text><body><div><head>Agenda</head><u xml:id="u{{0}}" who="#P"><seg>Taxes rose</seg><vocal><desc>Hear</desc></vocal><seg>Good.</seg></u></div></body></text></TEI>"""
    corpus = saved(
        {
            "a.xml": day.format(2010),
            "b.xml": day.format(2015),
            "people.xml": people,
            "parties.xml": parties,
        }
    )
    assert (corpus.documents, list(corpus.sentences)) == (
        [("u2010", 2010), ("u2015", 2015)],
        ["Taxes rose", "Good."] * 2,
    )
    assert corpus.column("speaker_party") == ["Red", "Blue"]
    assert (corpus.metadata_of(0)["speaker_name"], corpus.report.skipped) == ("Speaker One", [])


def test_teis_gaps_and_joined_words(saved):
    gap = '<gap reason="illegible" extent="{}">\n <desc>•</desc>\n</gap>'
    text = f"<p>The king{gap.format('1 letter')}om, a {gap.format('2 letters')}art, {gap.format('1 word')} king.</p>"
    assert list(saved({"a.xml": TEI.format(text)}).sentences) == ["The king•om, a ••art, […] king."]
    words = '<s><w lemma="ir" join="right">Va</w> <w>mos</w> <w>al<w lemma="a"/><w lemma="el" msd="UPosTag=DET"/></w></s>'
    corpus = saved({"a.xml": TEI.format(words)}, language="es")
    assert (list(corpus.sentences), corpus.lemmas[2:]) == (["Vamos al"], ["a", "el"])


@pytest.mark.parametrize("name", ["hits.txt", "hits.tsv"])
@pytest.mark.parametrize(
    "line",
    [
        "{n}\tThe monk went back to his \tcell\t and shut the door\t{file}\t0\t1",
        "{file}\tThe monk went back to his\tcell\tand shut the door",
    ],
)
def test_a_concordance_needs_no_header(saved, name, line):
    corpus = saved({name: "\n".join(line.format(n=n, file=f"novel_{n}.txt") for n in (1851, 1999))})
    assert list(corpus.sentences) == ["The monk went back to his cell and shut the door"] * 2
    assert (list(corpus.marked), corpus.years) == (["cell"], (1851, 1999))
