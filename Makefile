# Each target installs what it needs in .venv, and does so again when pyproject.toml changes.

PYTHON ?= $(shell command -v python3.11 || echo python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --editable

.PHONY: serve test test-bounds test-wheel lint stubs

# Options go in ARGS, as in: make serve ARGS="--port 50052"
serve: .venv/installed
	$(BIN)/nextprobe serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

# Kernels do not check their indices. This compiles them again so that they do.
test-bounds: .venv/installed-dev
	NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=.venv/checked-kernels $(BIN)/pytest tests/table tests/advice

test-wheel: .venv/installed-dev
	$(BIN)/pytest -m wheel tests/test_wheel.py

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/buf lint proto

stubs: .venv/installed-dev
	$(BIN)/python proto/generate.py

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch .venv/installed $@

$(BIN)/pip:
	$(PYTHON) -m venv .venv
