"""A full disk for one folder. Writes go to /dev/full, so the error is the system's own."""

import io
from pathlib import Path

import pytest


def fill(folder, monkeypatch):
    if not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    real_open = io.open

    def open_on_a_full_disk(file, mode="r", *args, **options):
        is_written = "w" in mode and str(file).startswith(str(folder))
        return real_open("/dev/full" if is_written else file, mode, *args, **options)

    monkeypatch.setattr("builtins.open", open_on_a_full_disk)
    monkeypatch.setattr("io.open", open_on_a_full_disk)
