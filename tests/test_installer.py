"""Which computers and Pythons install.py accepts, and what it does with an existing .venv."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.specifiers import SpecifierSet

import install
from install import Python, obstacle

posix_only = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
@pytest.mark.parametrize(
    "computer",
    [
        ("Linux", "x86_64", "2.28"),
        ("Linux", "aarch64", "2.41"),
        ("Darwin", "arm64", "14.0"),
        ("Darwin", "arm64", "26.1.2"),
        ("Windows", "win-amd64", ""),
    ],
)
def test_what_has_ready_built_libraries_is_accepted(version, computer):
    assert obstacle(Python(version, *computer)) is None


@pytest.mark.parametrize(
    ("python", "words"),
    [
        (Python("3.9", "Darwin", "arm64", "15.1"), "3.11 to 3.13 is needed, and this is 3.9"),
        (Python("3.14", "Windows", "win-amd64", ""), "3.11 to 3.13 is needed, and this is 3.14"),
        (Python("3.9", "Darwin", "x86_64", "15.1"), "Intel Macs"),
        (Python("3.12", "Darwin", "arm64", "13.7.1"), "macOS 14"),
        (Python("3.14", "Windows", "win-arm64", ""), "Windows on ARM"),
        (Python("3.12", "Windows", "win32", ""), "64-bit"),
        (Python("3.12", "Linux", "x86_64", "2.17"), "glibc 2.28"),
        (Python("3.12", "Linux", "x86_64", ""), "glibc 2.28"),
        (Python("3.12", "Linux", "armv7l", "2.36"), "Linux on armv7l"),
        (Python("3.12", "Linux", "x86_64", "2.39", can_make_venv=False), "python3.12-venv"),
    ],
)
def test_the_rest_gets_a_sentence(python, words):
    assert words in obstacle(python)


def test_the_installer_the_package_and_the_readme_name_one_range():
    project = tomllib.loads((install.ROOT / "pyproject.toml").read_text())["project"]
    allowed = SpecifierSet(project["requires-python"]).filter(f"3.{minor}" for minor in range(30))
    assert tuple(allowed) == install.VERSIONS
    readme = (install.ROOT / "README.md").read_text("utf-8")
    assert f"Python {install.VERSIONS[0]} to {install.VERSIONS[-1]}" in readme


def test_the_installer_is_written_in_python_3_9():
    assert ast.parse((install.ROOT / "install.py").read_text(), feature_version=(3, 9)).body


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@posix_only
def test_an_unsuitable_python_looks_for_another(tmp_path, monkeypatch):
    monkeypatch.setattr(install, "this_python", lambda: Python("3.14", "Linux", "x86_64", "2.36"))
    monkeypatch.setenv("PATH", str(tmp_path))
    script(tmp_path / "python3.11", "exit 127")
    with pytest.raises(SystemExit, match=r"this is 3\.14"):
        install.choose_python()
    script(tmp_path / "py", f'[ "$1" = -3.13 ] && shift && exec "{sys.executable}" "$@"')
    assert install.choose_python() == ["py", "-3.13"]
    script(tmp_path / "python3.12", f'exec "{sys.executable}" "$@"')
    assert install.choose_python() == ["python3.12"]


@pytest.fixture
def checkout(tmp_path):
    """The Makefile and installer, with a project that is a ready wheel and needs no network."""
    folder = tmp_path / "a checkout"
    folder.mkdir()
    for name in ("Makefile", "install.py"):
        shutil.copy(install.ROOT / name, folder)
    (folder / "requirements.txt").touch()
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    (folder / "backend.py").write_text(
        """import zipfile
def build_editable(folder, *args, **options):
    with zipfile.ZipFile(f"{folder}/toy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("toy.py", "")
        wheel.writestr("toy-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: toy\\nVersion: 1")
        wheel.writestr("toy-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr("toy-1.dist-info/RECORD", "")
    return "toy-1-py3-none-any.whl"
"""
    )
    return folder


@pytest.mark.skipif(os.name != "posix" or not shutil.which("make"), reason="it needs make")
def test_make_replaces_an_unusable_venv_and_keeps_a_sound_one(checkout):
    python, own_file = checkout / ".venv" / "bin" / "python", checkout / ".venv" / "own"

    def make_install():
        subprocess.run(["make", "install", f"PYTHON={sys.executable}"], cwd=checkout, check=True)
        subprocess.run([python, "-c", "import toy"], check=True)

    # This stands for Python 3.9, which fails the installer's check.
    script(python, "exit 1")
    make_install()
    own_file.touch()
    (checkout / "requirements.txt").touch()
    subprocess.run([python, "-m", "pip", "uninstall", "--yes", "toy", "pip"], check=True)
    make_install()
    assert own_file.exists()
    python.unlink()
    python.symlink_to(checkout / "an uninstalled python")
    make_install()
    assert not own_file.exists()
