"""Every choice that affects a result. Flags, URLs, widgets and checks all derive from here."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, NamedTuple, Self

from sc_core.corpus.language import language_code
from sc_core.corpus.phrase_choices import PhraseChoices
from sc_core.corpus.query import tidy
from sc_core.corpus.word_list import split_words
from sc_core.embed.layers import canonical_pooling
from sc_core.embed.models import canonical_name, model_for
from sc_core.embed.recipe import LENS, PRECISIONS, SUBWORDS, ModelTraits, Recipe
from sc_core.measure.gaussian import COVARIANCES
from sc_core.measure.sibling import METRICS, defined_modes, why_undefined
from sc_core.methods import METHODS
from sc_core.methods.contrast import ALL_USES, PLAIN_USES
from sc_core.runtime.errors import UserError
from sc_core.static.geomm import SOLVERS


class Option(NamedTuple):
    """How a setting is shown, and what it may be: a choice, a bounded number, or checked text."""

    label: str
    help: str
    choices: Mapping[str, str] | None = None
    bounds: tuple[int, int] | None = None
    tidy: Callable[[str], str] = str

    def read(self, value: object) -> str | int:
        text = str(value).strip()
        if self.bounds:
            low, high = self.bounds
            if not re.fullmatch(r"\d{1,12}", text) or not low <= int(text) <= high:
                raise UserError(f"{self.label} must be a whole number from {low} to {high:,}.")
            return int(text)
        if self.choices:
            by_letters = {_letters(name): name for name in self.choices}
            if _letters(text) not in by_letters:
                raise UserError(f"{self.label} must be one of {', '.join(self.choices)}.")
            return by_letters[_letters(text)]
        return self.tidy(text)


class _Labels(Mapping[str, str]):
    """The labels of a table's entries, which follow the table when it is added to."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._table = table

    def __getitem__(self, name: str) -> str:
        return str(self._table[name].label)

    def __iter__(self) -> Iterator[str]:
        return iter(self._table)

    def __len__(self) -> int:
        return len(self._table)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _phrases(text: str) -> str:
    return ",".join(dict.fromkeys(map(tidy, split_words(text))))


def _setting(default: Any, label: str, help: str, **allowed: Any) -> Any:
    return field(default=default, metadata={"option": Option(label, help, **allowed)})


def _one_of(table: Mapping[str, Any], label: str, lead: str, default: str = "") -> Any:
    entries = "".join(f"\n- {entry.label}: {entry.help}" for entry in table.values())
    return _setting(default, label, lead + entries, choices=_Labels(table))


OPEN = -1
# These may name a file or folder on this computer.
PATH_SETTINGS = ("model", "vectors_a", "vectors_b")
_OF_SIBLINGS = ("metric", "covariance")
_OWN_VECTORS = (
    "In place of training word2vec: the path of a file in its text format, or in its binary "
    "format if the name ends in .bin. Giving both periods' files selects the method geomm."
)


@dataclass(frozen=True)
class Settings:
    """A setting left empty (or `OPEN`, for a number) is filled in by `resolved`."""

    method: str = _one_of(METHODS, "Method", "How change is scored.")
    preset: str = _setting(
        "fast",
        "Preset",
        "Accurate has a second, larger model read each use too. It takes about five times as "
        "long, and a download of 1.3 GB for English or 2.2 GB for other languages.",
        choices={"fast": "Fast", "accurate": "Accurate"},
    )
    model: str = _setting(
        "",
        "Model",
        "The language model that reads each use: a Hugging Face name or a folder. "
        "By default the corpus's language picks it.",
        tidy=canonical_name,
    )
    layers: str = _setting(
        "",
        "Layer pooling",
        "Which of the model's layers are averaged into a use's vector: "
        "last, last4, all, or a range such as 4-6.",
        tidy=canonical_pooling,
    )
    covariance: str = _one_of(
        COVARIANCES,
        "Covariance mode",
        "How much of the shape of a period's cloud of uses counts. "
        "Choosing a mode selects the sibling method.",
    )
    metric: str = _one_of(
        METRICS,
        "Metric",
        "How the two periods' clouds are compared. Choosing one selects the sibling method.",
    )
    uses: str = _setting(
        "",
        "Uses scored",
        "By default, shift and mixture compare a word's plain uses within one word class, and "
        "set aside names, compounds and fixed phrases. The other methods take all uses.",
        choices={PLAIN_USES: "Plain uses of one class", ALL_USES: "All uses"},
    )
    set_aside: str = _setting(
        "", "Phrases set aside", "More phrases to leave out of scores, with commas.", tidy=_phrases
    )
    bring_back: str = _setting(
        "",
        "Phrases brought back",
        "Phrases, compounds and names to score after all, with commas.",
        tidy=_phrases,
    )
    lens: str = _setting(
        "",
        "Sense lens",
        "Keeps what tells a word's senses apart, and plays down topic, grammar and style. "
        "By default it is on for shift and off for sibling.",
        choices=LENS,
    )
    large_model: str = _setting(
        "auto",
        "Large model for senses",
        "Whether a second, larger model helps to find a single word's senses. By default it does "
        "once it is on this computer. It changes no score.",
        choices={"auto": "If it is here", "on": "On", "off": "Off"},
    )
    precision: str = _setting(
        "",
        "Precision",
        "int8 is several times faster and gives nearly the same ranking; "
        "it is the default for the models on which that was checked, and fp16 is on a GPU.",
        choices=PRECISIONS,
    )
    subwords: str = _setting(
        "",
        "Subwords",
        "How a word that the model splits into pieces is put together: by default their mean. "
        "The sum makes long words score higher. Marked is for models like XL-LEXEME, which read "
        "the word between markers and average the whole sentence.",
        choices=SUBWORDS,
    )
    context: int = _setting(
        OPEN,
        "Context width",
        "How many subwords around the word the model reads; 0 is the whole sentence.",
        bounds=(0, 512),
    )
    max_uses: int = _setting(
        100,
        "Most uses a period",
        "A more frequent word is scored on a random sample of this size.",
        bounds=(2, 5000),
    )
    min_uses: int = _setting(
        5,
        "Fewest uses a period",
        "A rarer word is listed, but not scored.",
        bounds=(2, 5000),
    )
    min_count: int = _setting(
        OPEN,
        "Vocabulary threshold",
        "With no word list, the uses that a word needs in each period to be ranked. "
        "By default 20, or fewer in a small corpus.",
        bounds=(2, 1_000_000),
    )
    draws: int = _setting(
        1000,
        "Draws",
        "How many points are drawn from each period's Gaussian to average a distance.",
        bounds=(10, 10_000),
    )
    seed: int = _setting(
        0, "Seed", "The same seed gives the same sample and result.", bounds=(0, 2**32 - 1)
    )
    language: str = _setting(
        "",
        "Language",
        "The language's code, such as en or de. By default it is detected.",
        tidy=language_code,
    )
    solver: str = _one_of(SOLVERS, "GeoMM solver", "How the alignment is found.", "closed-form")
    vectors_a: str = _setting("", "Own vectors, first period", _OWN_VECTORS)
    vectors_b: str = _setting("", "Own vectors, second period", _OWN_VECTORS)

    def __post_init__(self) -> None:
        for setting in fields(self):
            value = getattr(self, setting.name)
            checked = value == setting.default or value is None or value == ""
            read = setting.default if checked else OPTIONS[setting.name].read(value)
            object.__setattr__(self, setting.name, read)

    def chosen(self) -> dict[str, str]:
        """Return the settings that differ from the defaults, as a URL or a command spells them."""
        values = ((s, getattr(self, s.name)) for s in fields(self))
        return {setting.name: str(value) for setting, value in values if value != setting.default}

    def spelled_out(self) -> dict[str, str]:
        """Spell every resolved setting that applies, so that no default is leaned on."""
        unused = set(_OF_SIBLINGS).difference(METHODS[self.method].settings)
        values = ((name, getattr(self, name)) for name in OPTIONS if name not in unused)
        return {name: str(value) for name, value in values if value not in ("", OPEN)}

    def resolved(self, language: str, traits: ModelTraits) -> Self:
        """Fill in the open settings, for a corpus in this language and a model with these traits.

        This reads neither the disk nor the network.
        """
        recipe = self.wanted_recipe(language, traits).as_possible(traits)
        if traits.adapted and self.uses == PLAIN_USES:
            raise UserError("An adapted model scores all uses; leave out that setting.")
        if self.preset == "accurate" and not recipe.is_compact:
            raise UserError("The accurate preset needs a model and layers that have a sense lens.")
        metric = self.metric or "cosine"
        covariance = self.covariance or defined_modes(metric, recipe.is_compact)[-1]
        if reason := why_undefined(metric, covariance, recipe.is_compact):
            raise UserError(
                f"The metric {metric} is undefined with the covariance mode {covariance}: {reason}."
            )
        filled: dict[str, Any] = {
            "method": self._method,
            "metric": metric,
            # A model that was told the periods is a paper's method, and is run as published.
            "uses": self.uses or (ALL_USES if traits.adapted else PLAIN_USES),
            "covariance": covariance,
        }
        return replace(self, **filled, **asdict(recipe), language=self.language or language)

    def model_for(self, language: str) -> str:
        return self.model or model_for(language)

    def wanted_recipe(self, language: str, traits: ModelTraits) -> Recipe:
        """Work out how the model should read a use, before asking whether it can."""
        preferred = {} if self.preset == "accurate" else METHODS[self._method].preferred_recipe
        parts = {part.name for part in fields(Recipe)}.intersection(self.chosen())
        usual = Recipe.usual(self.model_for(language), traits, preferred)
        return replace(usual, **{name: getattr(self, name) for name in parts})

    @property
    def vector_files(self) -> list[str]:
        return [name for name in (self.vectors_a, self.vectors_b) if name]

    @property
    def phrase_choices(self) -> PhraseChoices:
        return PhraseChoices(*(tuple(split_words(t)) for t in (self.set_aside, self.bring_back)))

    @property
    def recipe(self) -> Recipe:
        return Recipe(**{part.name: getattr(self, part.name) for part in fields(Recipe)})

    @property
    def _method(self) -> str:
        """Take the chosen method, or else the first that has a use for the chosen settings."""
        needed = {name for name in _OF_SIBLINGS if getattr(self, name)}
        if not needed.issubset(METHODS[self.method].settings if self.method else needed):
            raise UserError(
                f"The method {self.method} has no metric or covariance mode; sibling has."
            )
        needed = needed or ({"vectors_a"} if self.vector_files else set())
        return self.method or next(n for n, m in METHODS.items() if needed.issubset(m.settings))


OPTIONS: dict[str, Option] = {s.name: s.metadata["option"] for s in fields(Settings)}
