"""Installs Semantic Change Explorer into .venv, with a Python that its libraries are built for.

This file must run on Python 3.9, which Macs come with, and so uses only the standard library.
"""

from __future__ import annotations

import importlib.util
import platform
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# The tested one comes first. Gensim is not built for 3.14.
VERSIONS = ("3.11", "3.12", "3.13")


class Python(NamedTuple):
    """What decides whether pip finds ready-built libraries for an interpreter."""

    version: str
    system: str
    processor: str
    # This is the version of macOS, or of glibc on Linux.
    release: str
    can_make_venv: bool = True


def this_python() -> Python:
    system = platform.system()
    version = "{}.{}".format(*sys.version_info)
    if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        version += " in an unusual build"
    return Python(
        version,
        system,
        # On Windows, platform.machine() names the processor and not what Python was built for.
        sysconfig.get_platform() if system == "Windows" else platform.machine(),
        platform.mac_ver()[0] if system == "Darwin" else platform.libc_ver()[1],
        importlib.util.find_spec("ensurepip") is not None,
    )


def obstacle(python: Python) -> str | None:
    """Why this Python cannot install the libraries, in one sentence, or None if it can."""
    release = tuple(int(part) for part in python.release.split(".") if part.isdigit())
    # The computer comes first, so that nobody fetches another Python in vain.
    if python.system == "Darwin":
        if python.processor != "arm64":
            return "PyTorch is not built for Intel Macs, or for an Intel Python on a newer Mac."
        if release < (14,):
            return f"PyTorch needs macOS 14 or later, and this Mac has {python.release}."
    elif python.system == "Windows":
        if python.processor == "win-arm64":
            return "PyTorch and Gensim cannot be installed on Windows on ARM."
        if python.processor != "win-amd64":
            return "PyTorch needs a 64-bit Python, which python.org offers."
    elif python.system != "Linux" or python.processor not in ("x86_64", "aarch64"):
        return f"PyTorch is not built for {python.system} on {python.processor}."
    elif release < (2, 28):
        return "PyTorch needs a Linux with glibc 2.28 or later, such as Debian 10 or Ubuntu 20.04."
    if python.version not in VERSIONS:
        return (
            f"Python {VERSIONS[0]} to {VERSIONS[-1]} is needed, and this is {python.version}; "
            f"install {VERSIONS[-1]} beside it, from python.org for example, and try again."
        )
    if not python.can_make_venv:
        return f"Part of Python is missing; install the package python{python.version}-venv."
    return None


def is_suitable(command: list[str]) -> bool:
    """Whether the command starts a Python that finds no obstacle in itself."""
    try:
        return subprocess.run([*command, __file__, "--check"], capture_output=True).returncode == 0
    except OSError:
        return False


def choose_python() -> list[str]:
    """The Python that runs this file if it is suitable, and otherwise another on this computer."""
    problem = obstacle(this_python())
    if not problem:
        return [sys.executable]
    # Windows has the py launcher in place of numbered commands.
    numbered = [command for v in VERSIONS for command in ([f"python{v}"], ["py", f"-{v}"])]
    for command in [*numbered, ["python3"], ["python"]]:
        if is_suitable(command):
            return command
    sys.exit(problem)


def run(*command: str) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        sys.exit("The installation stopped for the reason above; put that right and try again.")


def install() -> None:
    python = str(VENV_PYTHON)
    if is_suitable([python]):
        # An interrupted first try can leave an environment without pip.
        run(python, "-m", "ensurepip")
    else:
        chosen = choose_python()
        print(f"Creating {VENV} with {' '.join(chosen)}.", flush=True)
        # Without --clear, an environment keeps the Python that first made it.
        run(*chosen, "-m", "venv", "--clear", str(VENV))
    wanted = ["-r", "requirements.txt", "-e", "."]
    run(python, "-m", "pip", "install", "--disable-pip-version-check", *wanted)
    print(f"Installed. This opens the dashboard: {VENV_PYTHON.with_name('semchange')}")


if __name__ == "__main__":
    if sys.argv[1:] == ["--check"]:
        sys.exit(obstacle(this_python()))
    install()
