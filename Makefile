PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint

demo: .venv/core
	@$(BIN)/python scripts/demo.py

test: .venv/dev
	$(BIN)/python -m pytest

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

.venv/core: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	scripts/get-pipeline $(BIN)/python en_core_web_sm
	touch $@

.venv/dev: .venv/core
	$(BIN)/python -m pip install --quiet --editable ".[training,test]"
	touch $@
