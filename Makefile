PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test accuracy lint demo install

run: install
	$(BIN)/semchange

test: install
	$(BIN)/pytest -n 2 --dist loadgroup

accuracy: install
	$(BIN)/pytest -m slow

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

demo: install
	$(BIN)/python -m sc_core.cli.demo

install: .venv/installed

.venv/installed: requirements.txt pyproject.toml $(BIN)/python
	$(PYTHON) install.py
	touch $@

# This link leads nowhere once its Python is uninstalled, and .venv is then made anew.
$(BIN)/python:
