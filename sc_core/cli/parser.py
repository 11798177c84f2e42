"""The commands' arguments. Those for settings are derived from the table of options."""

import argparse
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from sc_core.cli import commands
from sc_core.cli.dashboard import open_dashboard
from sc_core.cli.outputs import new_file
from sc_core.embed.adapted import VARIANTS, Plan
from sc_core.measure.projection import PROJECTIONS
from sc_core.methods.kinds import KINDS
from sc_core.runtime.errors import UserError
from sc_core.runtime.paths import typed_path
from sc_core.senses.clusters import GRAINS
from sc_core.study.settings import OPTIONS
from sc_core.word.views import CLASSES, ORDERS, VIEWS

Parser = argparse.ArgumentParser


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message} (see {self.prog} --help).")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="semchange",
        description="See how word meanings differ between periods or domains. "
        "With no command, opens the dashboard.",
    )
    parser.add_argument("--version", action="version", version=version("semchange"))
    parser.add_argument("--port", type=int, help="the dashboard's port (default: 8501)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--public",
        metavar="HOST_NAME",
        help="serve other computers under this name; visitors get no paths, models or uploads "
        "but their own",
    )
    _scheduler(parser, default=None)
    parser.set_defaults(run=open_dashboard)
    subparsers = parser.add_subparsers(metavar="COMMAND")
    for run, (help, *arguments) in _COMMANDS.items():
        command = subparsers.add_parser(run.__name__, help=help, description=help)
        command.set_defaults(run=run)
        for add in arguments:
            add(command)
    return parser


def _scheduler(parser: Parser, default: str | None = argparse.SUPPRESS) -> None:
    help = "a Dask scheduler whose workers index and embed"
    parser.add_argument("--scheduler", metavar="ADDRESS", default=default, help=help)


def _corpus(parser: Parser) -> None:
    parser.add_argument("a", metavar="A", help="a file, folder or archive; or sotu, or tutorial")
    help = "default: guessed; give it twice if A and B differ"
    parser.add_argument("--text-column", action="append", metavar="NAME", help=help)
    parser.add_argument("--header-row", action="append", metavar="N|none", help=help)
    parser.add_argument(
        "--date-column",
        action="append",
        metavar="NAME|none",
        help=f"a column or field, folder, or a number in each file's name: file-number-2; {help}",
    )
    parser.add_argument(
        "--where",
        action="append",
        metavar="COLUMN=VALUES",
        help="use only some documents: party=Whig,Federalist, genre!=poetry or year=1900-1950; "
        "give it again for each further condition",
    )
    _scheduler(parser)


def _comparison(parser: Parser) -> None:
    _corpus(parser)
    parser.add_argument("b", metavar="B", nargs="?", help="the corpus to compare it with")
    parser.add_argument("--periods", metavar="1790-1900,1946-2026", help="year ranges, or groups")
    parser.add_argument(
        "--by", "--group-column", default="", metavar="COLUMN", help="the column of the groups"
    )
    parser.add_argument("--names", default="", metavar="OLD,NEW", help="what to call A and B")
    parser.add_argument(
        "--shuffle-periods",
        action="store_true",
        help="shuffle the documents between the periods, to see what chance alone gives",
    )


def _settings(*names: str) -> Callable[[Parser], None]:
    def add(parser: Parser) -> None:
        group = parser.add_argument_group("settings")
        for name in names:
            option = OPTIONS[name]
            values = "|".join(option.choices or ()) or ("N" if option.bounds else name.upper())
            group.add_argument(f"--{name.replace('_', '-')}", metavar=values, help=option.help)

    return add


def _flag(name: str, help: str, **options: Any) -> Callable[[Parser], object]:
    default = "; default: %(default)s" if options.get("default") else ""
    return lambda parser: parser.add_argument(name, help=help + default, **options)


def _output(*endings: str) -> Callable[[Parser], object]:
    help = f"save it as a new file: {', '.join(endings)}"
    return _flag("--output", help, type=partial(new_file, endings), metavar="FILE")


_TABLES, _FIGURES = (".csv", ".xlsx"), (".svg", ".png")
_ALL_SETTINGS = _settings(*OPTIONS)
_FORMAT = _flag("--format", "how to print it", choices=["table", "csv", "json"], default="table")
_WORDS = _flag("--words", "default: the shared vocabulary", metavar="gay,cell|FILE")
_OF_A_WORD = (
    _flag("--grain", "how fine the senses are", choices=list(GRAINS), default="usual"),
    _flag("--projection", "how clouds are drawn", choices=list(PROJECTIONS), default="tsne"),
    _flag(
        "--pair",
        "of more than two periods, the two for neighbours; default: the most different",
        default="",
        metavar="PERIODS",
    ),
)
_DICTIONARY_HELP = "your own senses: a table with word, sense, definition and example; or tutorial"
_ROW_FILTERS = (
    _flag("--search", "show only the words that contain this", metavar="TEXT"),
    _flag("--at-least", "show only words with so many uses in each period", type=int, metavar="N"),
    _flag("--hide-flags", "hide the words that have one of these", metavar="FLAGS"),
    _flag("--kind", "show only words whose difference is of this kind", choices=list(KINDS)),
    _flag("--hide-stop-words", "hide the language's commonest words", action="store_true"),
)
_OF_A_CONCORDANCE = (
    _flag("--sort", "a concordance's order", choices=list(ORDERS)),
    _flag("--only-period", "show one period's lines", metavar="PERIOD"),
    _flag("--by-sense", "give every line its sense", action="store_true"),
    _flag("--sense", "one sense's lines, collocates or rivals; or unclear", metavar="LABEL"),
)
_AROUND_A_WORD = (
    _flag("--window", "collocates: words on each side; default: 5", type=int, metavar="N"),
    _flag("--word-class", "collocates: default: all content words", choices=CLASSES),
    _flag(
        "--sentence", "rivals: of the meaning here, with the word in *asterisks*", metavar="TEXT"
    ),
    _flag("--add", "rivals: follow these words too", metavar="WORDS"),
    _flag("--strike", "rivals: leave these words out", metavar="WORDS"),
)
_OF_WHEN = (
    *("preset", "model", "layers", "lens", "precision", "subwords", "context", "max_uses", "uses"),
    *("set_aside", "bring_back", "large_model", "min_uses", "min_count", "seed", "language"),
)

# For each command: its help, and then what adds its arguments.
_COMMANDS: dict[Any, tuple[Any, ...]] = {
    commands.rank: (
        "rank words by how much they changed",
        *(_comparison, _WORDS, *_ROW_FILTERS, _FORMAT, _output(*_TABLES, *_FIGURES), _ALL_SETTINGS),
    ),
    commands.when: (
        "date each word's change of meaning, over the whole of a dated corpus",
        _corpus,
        _flag("--words", "default: every frequent content word", metavar="gay,cell|FILE"),
        _flag("--within", "show only the words that changed then", default="", metavar="1900-1950"),
        *(_FORMAT, _output(*_TABLES, *_FIGURES), _settings(*_OF_WHEN)),
    ),
    commands.arrivals: (
        "list the words that are new, lost, rising or falling",
        _comparison,
        _flag("--status", "default: all", default="", metavar="new|lost|rising|falling"),
        _flag("--only-names", "list the names in place of the other words", action="store_true"),
        *(_FORMAT, _output(*_TABLES), _ALL_SETTINGS),
    ),
    commands.word: (
        "show one word's senses, timeline, concordance, collocates, rivals or neighbours",
        _flag("subject", "the word", metavar="WORD"),
        _comparison,
        _flag("--show", "default: senses", choices=VIEWS),
        *_OF_A_CONCORDANCE,
        *_AROUND_A_WORD,
        _flag("--dictionary", _DICTIONARY_HELP, default="", metavar="FILE"),
        _flag("--blind", "leave the senses out of a table of uses", action="store_true"),
        *(*_OF_A_WORD, _FORMAT, _output(*_TABLES, *_FIGURES, ".zip"), _ALL_SETTINGS),
    ),
    commands.tag: (
        "give every use of a dictionary's words one of its senses",
        *(_corpus, _flag("--dictionary", _DICTIONARY_HELP, required=True, metavar="FILE")),
        *(_FORMAT, _output(*_TABLES), _settings("model", "large_model", "precision", "language")),
    ),
    commands.wordnet: (
        "list the wordnets that definitions come from, or add or remove one",
        _flag("--add", "a WN-LMF file, or one to download, such as oewn:2024", metavar="FILE|NAME"),
        *(_flag("--remove", "one of those listed", metavar="NAME"), _FORMAT),
    ),
    commands.report: (
        "write an HTML report on a study or on one word",
        *(_comparison, _WORDS, _flag("--word", "report on this word alone")),
        _flag(
            "--ranked", "give that word's rank and verdict among all the words", action="store_true"
        ),
        *(*_OF_A_WORD, _output(".html"), _ALL_SETTINGS),
    ),
    commands.compare: (
        "put several methods' ranks side by side, with their consensus",
        _comparison,
        _flag("--methods", "with commas", default="shift,sibling"),
        *(_WORDS, _FORMAT, _output(*_TABLES, *_FIGURES), _ALL_SETTINGS),
    ),
    commands.ablations: (
        "rank words under each covariance mode, and under the mixture",
        *(_comparison, _WORDS, _FORMAT, _output(*_TABLES), _ALL_SETTINGS),
    ),
    commands.evaluate: (
        "compare a ranking with human judgments",
        _comparison,
        _flag("--gold", "default: the data set's own", type=typed_path, metavar="FILE"),
        _flag("--gold-column", "the one with the judgments", default="", metavar="NAME"),
        _flag(
            "--gold-direction",
            "what a higher number means more of",
            choices=["change", "similarity"],
        ),
        _flag(
            "--answers",
            "check so many uses of each word, by people's clusters, before judging its senses",
            type=int,
            default=0,
            metavar="N",
        ),
        *(_FORMAT, _output(*_TABLES, *_FIGURES), _ALL_SETTINGS),
    ),
    commands.planted: (
        "plant changes in half of a corpus, and see how many each method finds",
        _corpus,
        _flag("--methods", "with commas", default="geomm,procrustes,neighbours"),
        _flag("--candidates", "rank only so many frequent words, up to 450", type=int, metavar="N"),
        *(_FORMAT, _settings(*(name for name in OPTIONS if name != "method"))),
    ),
    commands.adapt: (
        "train a model further on two periods; its name then serves as --model",
        _comparison,
        _flag(
            "--variant", "how it is told the period", choices=list(VARIANTS), default=Plan.variant
        ),
        _flag("--name", "default: made from the model and periods", default=""),
        _flag("--epochs", "passes over the text", type=int, default=Plan.epochs, metavar="N"),
        _flag("--sentences", "the most a period", type=int, default=Plan.sentences, metavar="N"),
        _flag("--learning-rate", "its peak", type=float, default=Plan.rate, metavar="RATE"),
        _flag("--estimate", "only say how long it would take", action="store_true"),
        *(_FORMAT, _settings("model", "language", "seed")),
    ),
    commands.inspect: (
        "show how a corpus was read: its sizes, dates, groups and some sentences",
        *(_corpus, _FORMAT, _settings("language")),
    ),
    commands.heads: (
        "fit the word-class heads and lexicons again, as they are shipped",
        _flag(
            "treebanks",
            "Universal Dependencies treebanks, zipped or unpacked",
            type=Path,
            metavar="TREEBANKS",
        ),
        _flag("semcor", "SemCor 3.0, zipped or unpacked", type=Path, metavar="SEMCOR"),
        _flag("--into", "where to save them", type=Path, required=True, metavar="FOLDER"),
    ),
    commands.lens: (
        "fit sense lenses for a model from SemCor",
        _flag("semcor", "SemCor 3.0, zipped or unpacked", type=Path, metavar="SEMCOR"),
        _flag("--model", "a Hugging Face name or a folder", required=True),
        _flag("--layers", "with commas", default="last,last4,all"),
        _flag("--into", "default: your own lenses", type=Path, metavar="FOLDER"),
        _scheduler,
    ),
}
