import zipfile

import numpy as np
from scipy.linalg import subspace_angles
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from sc_core import Study
from sc_core.cli import main
from sc_core.corpus.semcor import read_semcor
from sc_core.embed import lens_fit
from sc_core.evaluate.gold import read_gold


def test_for_one_word_the_lens_is_linear_discriminant_analysis(monkeypatch):
    monkeypatch.setattr(lens_fit, "_RIDGE", 0)
    rng = np.random.default_rng(0)
    senses = rng.integers(3, size=600)
    vectors = (rng.normal(size=(3, 10))[senses] + rng.normal(size=(600, 10))) @ rng.normal(
        size=(10, 10)
    )
    lens = lens_fit.fit_lens(vectors.astype("f4"), ["word"] * 600, senses.astype(str), "")
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(vectors, senses).scalings_
    assert subspace_angles(lens.directions[:, :2], theirs[:, :2]).max() < 1e-2


def test_the_lens_ignores_what_only_tells_words_apart():
    rng = np.random.default_rng(0)
    words, senses = rng.integers(20, size=2000), rng.integers(2, size=2000)
    vectors = (
        rng.normal(size=(2000, 5))
        + np.outer(words, [5, 0, 0, 0, 0])
        + np.outer(senses, [0, 2, 0, 0, 0])
    )
    lens = lens_fit.fit_lens(vectors.astype("f4"), words.astype(str), senses.astype(str), "")
    assert np.abs(lens.directions[:, 0]).argmax() == 1
    assert lens.weights[0] > 20 * lens.weights[1]


def test_the_command_fits_a_lens_without_benchmark_lemmas(
    data, tiny_model, empty_home, tmp_path, monkeypatch
):
    with zipfile.ZipFile(data / "semcor.zip") as archive:
        archive.extractall(tmp_path, [n for n in archive.namelist() if "tagfiles/br-a" in n])
    fitted_on, fit = [], lens_fit.fit_lens
    monkeypatch.setattr(
        lens_fit, "fit_lens", lambda v, w, *rest: fitted_on.extend(w) or fit(v, w, *rest)
    )
    assert Study("tutorial", model=tiny_model).caveats
    assert main(["lens", str(tmp_path / "semcor"), "--model", tiny_model, "--layers", "last4"]) == 0
    assert not Study("tutorial", model=tiny_model).caveats

    benchmark = {word.split("_")[0] for word in read_gold(str(data / "dwug_en.zip")).graded}
    assert benchmark & {use.lemma for use in read_semcor(tmp_path / "semcor")}
    assert not benchmark & {word.split()[0] for word in fitted_on}
    assert benchmark <= set((lens_fit.SHIPPED / "left-out.txt").read_text().split())


def test_semcor_keeps_plain_content_words(tmp_path):
    (tmp_path / "brown1" / "tagfiles").mkdir(parents=True)
    (tmp_path / "brown1" / "tagfiles" / "br-x").write_text(
        "<s snum=1>\n<wf cmd=done pos=NNP lemma=location lexsn=1:03 pn=location>Wales</wf>\n"
        "<wf cmd=ignore pos=POS>'s</wf>\n<wf cmd=done pos=JJ lemma=mild lexsn=3:00>mild</wf>\n"
        "<wf cmd=done pos=NN lemma=rain lexsn=1:19>rain</wf>\n"
        "<wf cmd=done pos=VB lemma=let_up lexsn=2:30>lets_up</wf>\n<punc>.</punc>\n</s>"
    )
    uses = read_semcor(tmp_path)
    assert [use.passage.parts()[1] for use in uses] == ["mild", "rain"]
    assert uses[0].passage.text == "Wales's mild rain lets up."
