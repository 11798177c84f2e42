"""Which places are uses of a word. The sentences are model-written."""

import pytest

from sc_core import Study, UserError, analyse, concordance, rank
from sc_core.corpus.lookalikes import joined_with, spelling_variants
from sc_core.corpus.query import Query
from sc_core.corpus.vocabulary import is_content_word, possible_vocabulary

ENGLISH = (
    "He lives in a town where the leaves turn red, and she leaves it every spring. "
    "The United Provinces were building a wall while the choir was singing an opera.",
    "Their lives were hard in that building, and things are growing worse. "
    "They issue a warning on the issue, so we fixed two lenses and saw the saw. The funds are best.",
)
GERMAN = (
    "Er schloß die Tür, und das Schloß lag still. Macht doch die Fenster auf! Die Schlösser brannten.",
    "Macht ist alles, sagte er im Laden. Sie laden uns ein, und er macht das Essen.",
)


@pytest.fixture
def study(write_jsonl):
    def make(texts, language="en", **settings):
        records = [{"year": 1900 + 100 * n, "text": text} for n, text in enumerate(texts)]
        return Study(
            write_jsonl(records), periods=["1900-1900", "2000-2000"], language=language, **settings
        )

    return make


def found(study, word):
    try:
        lines = concordance(study, word).table
    except UserError as problem:
        assert "does not occur" in str(problem) or "occurs only" in str(problem)
        return []
    assert sum(study.sample(word).counts) == len(lines)
    return [" ".join([*line.left.split()[-1:], line.word]) for line in lines.itertuples()]


def test_english_forms_go_to_the_lemma_of_their_class(study):
    expected = {
        "life": ["Their lives"],
        "live": ["He lives"],
        "leaf": ["the leaves"],
        "leave": ["she leaves"],
        "build": ["were building"],
        "building": ["that building"],
        '"building"': ["were building", "that building"],
        "lives": ["He lives", "Their lives"],
        "see": ["and saw"],
        "sing": ["was singing"],
        "opera": ["an opera"],
        "bad": ["growing worse"],
        "worse": ["growing worse"],
        "fund": ["The funds"],
        "best": ["are best"],
        "lens": ["two lenses"],
        "issue_NOUN": ["the issue"],
        "issue_VERB": ["They issue"],
        "issue_vb": ["They issue"],
        "o*a": ["an opera"],
        **{word: [] for word in ("singe", "opus", "wrong", "fixe", "growe", "unite", "issue_ADJ")},
    }
    english = study(ENGLISH)
    assert {word: found(english, word) for word in expected} == expected


def test_a_german_capital_asks_for_the_noun(study):
    expected = {
        "Schloß": ["das Schloß", "Die Schlösser"],
        "Schloss": ["das Schloß", "Die Schlösser"],
        "schließen": ["Er schloß"],
        "Macht": ["Macht"],
        "machen": ["Macht", "er macht"],
        "Laden": ["im Laden"],
        "laden": ["Sie laden"],
        "tür": ["die Tür"],
    }
    german = study(GERMAN, "de")
    assert {word: found(german, word) for word in expected} == expected
    assert concordance(german, "Macht").table["right"][0].startswith(" ist alles")
    assert german.words(["Laden", "laden", "LADEN"]) == ["Laden", "laden"]
    assert len(german.words(['"Laden"', '"laden"'])) == 2
    assert "Schloß" in possible_vocabulary(german.periods[:1], 2)


def test_plain_words_need_no_model(study, empty_home, forbid_the_model):
    forbid_the_model()
    assert found(study(ENGLISH), "town|opera") == ["a town", "an opera"]


def test_a_shared_form_past_the_limit_is_counted_in_proportion(study):
    text = " ".join(
        f"Their lives were hard for {n} days. He lives {n} miles off." for n in range(30)
    )
    sample = study([text, text], max_uses=8).sample("life")
    assert sample.is_estimate and 22 <= sample.counts[0] <= 38
    assert {passage.parts()[0] for passage in sample.uses[0].passages()} == {"Their "}


def test_a_corpus_own_tags_win_and_need_no_tagger(tmp_path, tiny_model, monkeypatch):
    def sentence(n):
        tag = "ADV" if n % 4 else "NOUN"
        rows = [("The", "DET"), ("table", tag), ("broke", "VERB"), (str(n), "NUM")]
        lines = (
            f"{i}\t{form}\t{form.lower()}\t{t}" + "\t_" * 6 for i, (form, t) in enumerate(rows, 1)
        )
        return f"# newdoc id = {n}\n# year = {1900 + n}\n" + "\n".join(lines) + "\n\n"

    (tmp_path / "a.conllu").write_text("".join(map(sentence, range(32))))
    monkeypatch.setattr("sc_core.embed.head.Head.classify", lambda *_: pytest.fail("it was tagged"))
    table = rank(
        Study(
            tmp_path / "a.conllu",
            periods=["1900-1915", "1916-1931"],
            model=tiny_model,
            language="en",
        )
    )
    assert table.set_index("word")["pos"].to_dict() == {"table": "ADV", "broke": "VERB"}


@pytest.mark.parametrize(
    ("language", "text", "word", "expected"),
    [
        ("tr", "Işık yandı. Odada ışık var. İşik değil.", "ışık", ["Işık", "ışık"]),
        ("tr", "İnsan gelir. Her insan gider.", "İnsan", ["İnsan", "insan"]),
        ("zh", "大学生在大学里学习。", "大学", ["大学"]),
        ("zh", "大学生在大学里学习。", "学", []),
        ("ja", "日本語を日本で習った。", "日本", ["日本"]),
        ("en", "Come to-day, not from day to day.", "to-day", ["to-day"]),
        ("en", "Realism, a prism and two isms. Dismal!", "*ism", ["Realism", "prism", "isms"]),
        ("en", "What? A [b] c.", "[*", []),
    ],
)
def test_matching(period, language, text, word, expected):
    uses = period(text, language=language).uses(word)
    assert [passage.parts()[1] for passage in uses.passages()] == expected


def test_chinese_words_can_be_discovered(period):
    assert {"电脑", "学生"} <= set(
        possible_vocabulary((period("学生用电脑。电脑帮助学生。", language="zh"),), 2)
    )


@pytest.mark.parametrize(
    ("language", "text", "word", "expected"),
    [
        ("en", "His vertue and her virtue, a virtual virtuoso.", "virtue", {"vertue"}),
        ("en", "The beft and the best beast of the west bent.", "best", {"beft"}),
        ("en", "Today, or to-day, or from day to day.", "today", {"to-day"}),
        ("en", "I shew it and show it to a shop.", "show", {"shew"}),
        ("en", "The colour, the color and the collar.", "color", {"colour"}),
        ("en", "A bell, a ball, a bill and a bull.", "bell", set()),
        ("de", "Die Thür, die Thüre, die Tür und das Tor zur Tour.", "Tür", {"Thür", "Thüre"}),
    ],
)
def test_likely_spellings_are_offered_and_can_be_joined(period, language, text, word, expected):
    texts, query = period(text, language=language), Query.of(word)
    variants = spelling_variants([texts], query)
    assert set(variants) == expected
    together = joined_with(query, variants)
    assert texts.count(together) == 1 + len(expected)
    assert not spelling_variants([texts], Query.of(together))


def test_an_absent_word_names_its_other_spelling(study):
    with pytest.raises(UserError, match="try vertue"):
        analyse(study(["His vertue.", "Her vertue."]), "virtue").table("concordance")


def test_treebanks_correct_the_stop_lists():
    content = [("trabajo", "es"), ("état", "fr"), ("жизнь", "ru")]
    function = [("que", "fr"), ("que", "es"), ("two", "en"), ("och", "sv")]
    assert all(is_content_word(*each) for each in content)
    assert not any(is_content_word(*each) for each in function)


def test_the_editors_notes_are_no_part_of_the_state_of_the_union():
    assert not [text for text in Study("sotu").periods[0].corpus.sentences if "[Laughter]" in text]
