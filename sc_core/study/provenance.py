"""How a result was made, in enough detail to cite it and to make it again."""

import shlex
from collections.abc import Sequence
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path

from sc_core.corpus.builtin import BUILTIN
from sc_core.embed import models
from sc_core.study.comparison import join_labels
from sc_core.study.settings import PATH_SETTINGS
from sc_core.study.study import Study

_AIDA = (
    "Taichi Aida and Danushka Bollegala. 2023. Unsupervised Semantic Variation Prediction using "
    "the Distribution of Sibling Embeddings."
)
_GOEL = (
    "Anmol Goel and Ponnurangam Kumaraguru. 2021. Detecting Lexical Semantic Change across "
    "Corpora with Smooth Manifolds."
)
_HAMILTON = (
    "William L. Hamilton, Jure Leskovec and Dan Jurafsky. 2016. Diachronic Word Embeddings Reveal "
    "Statistical Laws of Semantic Change."
)
_GONEN = (
    "Hila Gonen, Ganesh Jawahar, Djamé Seddah and Yoav Goldberg. 2020. Simple, Interpretable and "
    "Stable Method for Detecting Words with Usage Change across Corpora."
)
_YUKSEL = (
    "Arda Yüksel, Berke Uğurlu and Aykut Koç. 2021. Semantic Change Detection with Gaussian Word "
    "Embeddings."
)
_IWAMOTO = (
    "Ran Iwamoto and Masahiro Yukawa. 2020. RIJP at SemEval-2020 Task 1: Gaussian-based Embeddings "
    "for Semantic Change Detection."
)
_ROSIN = [
    "Guy D. Rosin, Ido Guy and Kira Radinsky. 2022. Time Masking for Temporal Language Models.",
    "Guy D. Rosin and Kira Radinsky. 2022. Temporal Attention for Language Models.",
]
_PAPERS = {
    "geomm": [_GOEL],
    "procrustes": [_HAMILTON],
    "neighbours": [_GONEN],
    "word2gauss": [_YUKSEL],
    "word2gauss-light": [_IWAMOTO],
}

Provenance = dict[str, str]


def provenance(
    study: Study,
    command: Sequence[str],
    options: Sequence[str] = (),
    periods: Sequence[str] = (),
    names_only: bool = False,
) -> Provenance:
    """`command` is a subcommand with what precedes the corpora, and `options` what follows.

    Paths lose the user's home folder, and with `names_only` every folder.
    """

    def shown(path: str) -> str:
        if Path(path).is_absolute() and (names_only or Path(path).is_relative_to(Path.home())):
            return Path(path).name if names_only else str("~" / Path(path).relative_to(Path.home()))
        return path

    def spelled(values: dict[str, str]) -> dict[str, str]:
        return {
            name: shown(value) if name in PATH_SETTINGS else value for name, value in values.items()
        }

    settings, comparison, first = study.settings, study.comparison, study.sources[0]
    flags = {
        "periods": join_labels(periods if len(periods) > 2 else comparison.labels or ()),
        "by": comparison.by,
        "text_column": first.text_column,
        "date_column": first.date_column,
        "language": first.language,
        **spelled(study.chosen.chosen()),
    }
    arguments = ["semchange", *command, *(shown(source.path) for source in study.sources)]
    arguments += [f"--{name.replace('_', '-')}={value}" for name, value in flags.items() if value]
    arguments += ["--shuffle-periods"] * (study.shuffle is not None)
    values = spelled({name: str(value) for name, value in asdict(settings).items() if value != ""})
    corpora = dict.fromkeys(period.corpus for period in study.periods)
    papers = _PAPERS.get(settings.method, [_AIDA]) + (_ROSIN if study.adapted else [])
    credits = [BUILTIN[s.path].note for s in study.sources if s.path in BUILTIN]
    credits += ["The sense lens is fitted to SemCor (Princeton University)."] * (
        settings.lens == "on"
    )
    return {
        "Made with": f"Semantic Change Explorer {version('semchange')}",
        "Compared": " against ".join(periods if len(periods) > 2 else study.names),
        "Corpus fingerprint": ", ".join(corpus.fingerprint for corpus in corpora),
        "Model revision": ", ".join(
            f"{shown(m)} {models.revision(m)}" for m in study.embedder.models
        ),
        "Settings": ", ".join(f"{name}={value}" for name, value in values.items()),
        "Command": shlex.join([*arguments, *options]),
        "Cite": " ".join([*papers, *credits]),
    }


def as_text(about: Provenance) -> str:
    return "\n".join(f"{name}: {value}" for name, value in about.items())
