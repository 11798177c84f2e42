"""How a result was made, in enough detail to cite it and to make it again."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from sc_core.corpus.builtin import BUILTIN
from sc_core.corpus.labels import join_labels
from sc_core.corpus.source import READING_CHOICES
from sc_core.embed import models, tagger
from sc_core.study.settings import PATH_SETTINGS
from sc_core.study.study import Study

Provenance = dict[str, str]

_SETTINGS_OF_EVERY_METHOD = ("method", "min_uses", "min_count", "seed", "language")
_PATH_OPTIONS = (*PATH_SETTINGS, "gold", "dictionary")


def provenance(
    study: Study,
    command: Sequence[str],
    options: Mapping[str, object],
    made_with: Sequence[Study],
    names_only: bool = False,
    has_senses: bool = False,
) -> Provenance:
    """Write the record of a result.

    Parameters
    ----------
    command
        The subcommand, with what stands before the corpora.
    options
        Its options besides the study's own, by their names in Python.
    made_with
        The study under each method that had a part in the result. Only these are credited.
    names_only
        Whether paths lose all their folders, and not only the user's home.
    has_senses
        Whether a word's uses were read closely for the result.
    """

    def shown(name: str, value: object) -> object:
        return _short(str(value), names_only) if name in _PATH_OPTIONS and value else value

    def settings(each: Study) -> str:
        used = (*_SETTINGS_OF_EVERY_METHOD, *each.method.settings)
        values = each.settings.spelled_out().items()
        return ", ".join(f"{name}={shown(name, value)}" for name, value in values if name in used)

    given = [*_study_options(study), *options.items()]
    if has_senses:
        # Spelled out, since another computer may have other models.
        given = [(name, value) for name, value in given if name != "large_model"]
        given.append(("large_model", "on" if study.close_reading.looks_closer else "off"))
    arguments = ["semchange", *command, *(_short(s.path, names_only) for s in study.sources)]
    arguments += [flag for name, value in given for flag in _flags(name, shown(name, value))]
    spaces = [each.space for each in made_with if each.method.reads_uses]
    spaces += [part.space for part in study.close_reading.parts] if has_senses else []
    used_models = [model for space in spaces for model in space.source.models]
    is_marked = bool(study.periods[0].corpus.marked)
    taggers = [each.tagger.model for each in made_with if each.sets_aside and not is_marked]
    used_models += taggers
    credits = [citation for each in made_with for citation in each.method.citations]
    credits += [BUILTIN[source.path].note for source in study.sources if source.path in BUILTIN]
    credits += [credit for space in spaces for credit in space.credits]
    credits += [tagger.CREDIT] * bool(taggers)
    record = {
        "Made with": f"Semantic Change Explorer {version('semchange')}",
        "Compared": study.title + ", shuffled" * (study.shuffle is not None),
        "Only documents where": study.where.description,
        "Sizes": "; ".join(study.sizes),
        "Corpus fingerprint": _each_once(period.corpus.key for period in study.periods),
        "Model revision": _each_once(
            f"{shown('model', m)} {models.revision(m)}" for m in used_models
        ),
        "Settings": _each_once(map(settings, made_with), "; "),
        "Command": shlex.join(arguments),
        "Cite": _each_once(credits, " "),
    }
    return {name: value for name, value in record.items() if value}


def as_text(about: Provenance) -> str:
    return "\n".join(f"{name}: {value}" for name, value in about.items())


def _study_options(study: Study) -> list[tuple[str, object]]:
    comparison, options = study.comparison, dict[str, object]()
    options["periods"], options["by"] = join_labels(comparison.labels or ()), comparison.by
    options["where"] = [str(condition) for condition in comparison.where.conditions]
    options["names"] = join_labels(comparison.names)
    for name in READING_CHOICES:
        columns = [getattr(source, name) for source in study.sources]
        options[name] = columns if len(set(columns)) > 1 else columns[0]
    if any(source.language for source in study.sources):
        options["language"] = study.settings.language
    options["shuffle_periods"] = study.shuffle is not None
    return list((options | study.chosen.chosen()).items())


def _flags(name: str, value: object) -> list[str]:
    """Spell an option. A list repeats it, and an empty or false value leaves it out."""
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, list):
        return [f"{flag}={each}" for each in value]
    return [flag if value is True else f"{flag}={value}"] if value else []


def _short(path: str, names_only: bool) -> str:
    place = Path(path)
    if place.is_absolute() and names_only:
        return place.name
    return str("~" / place.relative_to(Path.home())) if place.is_relative_to(Path.home()) else path


def _each_once(texts: Iterable[str], separator: str = ", ") -> str:
    return separator.join(dict.fromkeys(texts))
