"""Splitting running text, and mending what print and tokenisers did to it."""

import random
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sc_core.corpus.annotation import GLUE, NOTHING, SENTENCE_END, Surface, annotate
from sc_core.corpus.hyphens import Mender
from sc_core.corpus.sentences import MAX_SENTENCE_CHARACTERS, split_sentences


def test_line_ends_close_sentences_unless_the_text_is_wrapped():
    lines = [
        "a line with no stop",
        "another much longer line that also has no stop",
        "short",
        "end",
    ]
    assert split_sentences("\n".join(lines), "en") == lines
    wrapped = "The prisoner was taken down to a cell\nthat had no window, and there he sat\nalone."
    assert split_sentences(wrapped, "en") == [wrapped.replace("\n", " ")]


def test_endless_text_is_cut_between_words():
    sentences = split_sentences("word " * 20_000, "en")
    assert max(map(len, sentences)) <= MAX_SENTENCE_CHARACTERS
    assert " ".join(sentences).split() == ["word"] * 20_000


@pytest.mark.parametrize(
    "sentences",
    [
        ["The monk slept .", "Who saw it ?", "It was cold ."],
        ["the monk slept .", "nobody came ."],
        ["He met Mr . Hale and J . Dunn .", "It cost 3 . 5 pounds ."],
        ["He waited . . . and waited .", "Then he left ."],
        ['" Go away .', 'Go now . "', "She left .", '" Why ? "', "( He knew . )", "Yes ."],
    ],
)
def test_a_stop_after_a_space_ends_a_sentence(sentences):
    assert split_sentences(" ".join(sentences), "en") == sentences


@given(st.lists(st.sampled_from(["a", "Cell", ".", "?", '"', ")", "Mr", "\n", ","]), max_size=25))
def test_splitting_loses_nothing(tokens):
    text = " ".join(tokens)
    assert " ".join(split_sentences(text, "en")).split() == text.split()


@pytest.mark.parametrize(
    ("language", "printed", "expected"),
    [
        (
            "en",
            "An exam-\nple, con\xadtented, Anglo-\nSaxon.",
            "An example, contented, Anglo-Saxon.",
        ),
        ("en", "A well-\nknown, old-\nworld inn.", "A well-known, old-world inn."),
        ("en", "The govern- ment, the govern¬ ment.", "The government, the government."),
        (
            "en",
            "The con-\n\nstitution, the con-\n\fstitution.",
            "The constitution, the constitution.",
        ),
        ("en", "The con-\n\n12 A History\n\nstitution fell.", "The constitution fell."),
        ("en", "He came to-\nday, and to-day he goes.", "He came to-day, and to-day he goes."),
        ("en", "Of ver- tue and vertue.", "Of vertue and vertue."),
        ("en", "Pre-\nand post-war, high- or low.", "Pre- and post-war, high- or low."),
        ("en", "He went- there he stayed.", "He went- there he stayed."),
        (
            "de",
            "Der Ein-\nund Ausgang der Kloster⸗\nzelle.",
            "Der Ein- und Ausgang der Klosterzelle.",
        ),
        ("de", "Die Thuͤr-\nſchwelle.", "Die Thuͤrſchwelle."),
    ],
)
def test_broken_words_are_mended_and_compounds_keep_their_hyphens(
    period, language, printed, expected
):
    assert list(period(printed, language=language).corpus.sentences) == [expected]


def test_another_document_can_show_how_a_word_is_spelled(period):
    alone, beside = period("A tea-\ncup."), period("A tea-\ncup.", "Her tea-cup fell.")
    assert (alone.corpus.sentences[0], beside.corpus.sentences[0]) == ("A teacup.", "A tea-cup.")


def test_a_real_book_comes_back_from_being_broken(data):
    text = (data / "samples" / "gutenberg_american_notes.txt").read_text("utf-8-sig")
    words, rng = text.split(), random.Random(0)
    compounds = [n for n, word in enumerate(words) if re.fullmatch(r"[a-z]+-[a-z]+", word)]
    long = [n for n, word in enumerate(words) if re.fullmatch(r"[a-z]{7,}", word)]
    broken, places = list(words), [rng.sample(compounds, 100), rng.sample(long, 1000)]
    for n in places[0]:
        broken[n] = words[n].replace("-", "-\n")
    for n in places[1]:
        cut = rng.randrange(2, len(words[n]) - 2)
        broken[n] = f"{words[n][:cut]}-\n{words[n][cut:]}"
    mender = Mender([" ".join(broken)], "en")
    right = [np.mean([mender.mended(broken[n]) == words[n] for n in each]) for each in places]
    assert right[0] > 0.8 and right[1] > 0.99


def test_ligatures_and_lost_letters(period):
    text = period("The ﬁeld by the oﬃce, a field of Cæsar.", "The king•om of •ing and king•.")
    assert [text.count(word) for word in ("field", "office", "caesar", "king", "ing")] == [
        2,
        1,
        1,
        0,
        0,
    ]
    assert text.uses("office").passages()[0].parts()[1] == "oﬃce"


def test_a_use_beside_a_blank_is_counted_but_sampled_last(period):
    blanked = [f"Cell {n} was @ @ @ @ @ there." for n in range(20)]
    text = period(*blanked, *(f"Cell {n} was whole." for n in range(5)))
    sample = [passage.text for passage in text.uses("cell").sample(7, 0).passages()]
    assert (text.count("cell"), ["[…]" in each for each in sample]) == (
        25,
        [False] * 5 + [True] * 2,
    )


WORDS = [Surface("ab"), Surface("am", (("an", "P"), ("der", "D"))), Surface("c", space_after=False)]


@given(st.lists(st.sampled_from([*WORDS, Surface(","), GLUE, NOTHING, SENTENCE_END]), max_size=30))
def test_annotated_text_equals_tokens_joined_one_by_one(surfaces):
    sentences, tokens = [""], []
    for surface in surfaces:
        if surface is SENTENCE_END:
            sentences += [""] * bool(sentences[-1])
        elif surface is GLUE:
            sentences[-1] = sentences[-1].rstrip()
        elif surface.form:
            words = surface.words * surface.form.isalpha()
            tokens += [(len(sentences) - 1, len(sentences[-1]), (surface.form, *w)) for w in words]
            sentences[-1] += surface.form + " " * surface.space_after
    sentences = [each.rstrip() for each in sentences if each]
    text = annotate(surfaces, lambda surface: surface)
    assert text.sentences == sentences
    assert list(text.tokens()) == [(sentences[n], start, word) for n, start, word in tokens]
