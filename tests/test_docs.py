"""The examples in the README and docs/ work, and their links lead somewhere."""

import doctest
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import sc_core
from sc_core.cli.parser import make_parser
from sc_core.methods import METHODS
from sc_core.study.settings import OPTIONS

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text("utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def blocks(language):
    return [
        code
        for text in PAGES.values()
        for code in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    ]


COMMANDS = [
    line for code in blocks("sh") for line in code.splitlines() if line.startswith("semchange")
]


@pytest.mark.parametrize("code", blocks("python"), ids=lambda code: code.split("\n")[0])
def test_python_examples_run(code, capsys):
    exec(code, {})
    assert re.search("gay|phone", capsys.readouterr().out)


@pytest.mark.parametrize("line", COMMANDS)
def test_commands_are_valid_and_those_on_the_tutorial_run(line, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = shlex.split(line, comments=True)[1:]
    make_parser().parse_args(arguments)
    if "tutorial" in arguments:
        assert run(*arguments).out or list(tmp_path.iterdir())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / path).resolve() if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_reference_names_every_setting_and_method():
    reference = PAGES[ROOT / "docs" / "reference.md"]
    names = [*(f"--{name.replace('_', '-')}" for name in OPTIONS), *METHODS]
    assert [name for name in names if f"`{name}`" not in reference] == []


def test_no_public_name_is_hidden_by_a_subpackage():
    """Importing a subpackage rebinds its name, so a function called so would work only once."""
    modules = {module.name for module in pkgutil.iter_modules(sc_core.__path__)}
    assert modules & set(sc_core.__all__) == {"cluster"}


@pytest.mark.parametrize("name", ["Study", "analyse", "tag", "when"])
def test_examples_in_docstrings_run(name):
    (examples,) = (t for t in doctest.DocTestFinder().find(getattr(sc_core, name)) if t.examples)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed
