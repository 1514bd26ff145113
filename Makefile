PYTHON ?= python3
# The release that the tests run on. Users may have any that pyproject.toml allows.
TORCH ?= torch==2.13.0
BIN := .venv/bin
# Modules are compiled and kept as they are first imported, which spares most of torch.
INSTALL := $(BIN)/python -m pip install --quiet --no-compile
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint check-install speed

demo: .venv/core
	@$(BIN)/python scripts/demo.py

test: .venv/dev
	$(BIN)/python -m pytest

lint: .venv/dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

check-install:
	scripts/check-install $(PYTHON)

speed: .venv/peers
	$(BIN)/python -m benchmarks.speed $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/core: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable .
	scripts/get-pipeline $(BIN)/python en_core_web_sm
	touch $@

.venv/dev: pyproject.toml | $(BIN)/python
	$(INSTALL) "$(TORCH)" --editable ".[training,transformers,test,dask]"
	scripts/get-pipeline $(BIN)/python en_core_web_sm en_core_web_md en_core_web_lg de_core_news_sm
	touch .venv/core $@

# Without their dependencies, whose pins would downgrade spaCy or NumPy; then what they need to import.
.venv/peers: .venv/dev
	$(INSTALL) --no-deps textacy
	$(INSTALL) cachetools cytoolz floret jellyfish pyphen
	touch $@
