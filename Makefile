PYTHON ?= python3
VENV ?= .venv
HOST ?= 127.0.0.1
PORT ?= 8000
export WHOT_DATA_DIR ?= $(CURDIR)/data

BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Tests go by file, so that what a file's tests share, such as a running site, is made once.
PYTEST := $(BIN)/pytest --dist loadfile --no-loadscope-reorder
# The longest files come first, so that no worker is left with one at the end.
SLOW_TESTS := tests/install tests/guards tests/budgets tests/other_browsers tests/languages \
	tests/browser tests/faults tests/releases
# What operators and staff use. Many of these start a process.
RUNNING_TESTS := tests/lounge/server tests/lounge/config tests/lounge/desk
LEFT_OUT := $(SLOW_TESTS) $(RUNNING_TESTS)
# Containers often set this, and every process that a test starts would compile the code again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-all lint format pictures bench bench-peer bench-data

run: $(VENV)/.run
	@$(BIN)/whot-lounge serve --host $(HOST) --port $(PORT)

test: $(VENV)/.dev
	$(PYTEST) -n 3 $(LEFT_OUT:%=--ignore=%) $(ARGS)

# One more worker, since these spend more of their time waiting on a clock or a browser.
test-all: test
	$(PYTEST) -n 4 $(LEFT_OUT) $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/djlint templates --lint
	npx --yes @biomejs/biome@2.6.11 check --error-on-warnings
	$(BIN)/whot-lounge makemigrations --check --dry-run

format: $(VENV)/.dev
	$(BIN)/ruff format .
	npx --yes @biomejs/biome@2.6.11 format --write

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.pictures

bench: $(VENV)/.dev
	@$(BIN)/python -m tests.bench $(ARGS)

bench-peer: $(VENV)/.dev
	@$(BIN)/python -m tests.bench peer $(ARGS)

bench-data: $(VENV)/.dev
	@$(BIN)/pytest -qs tests/budgets

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Whot Lounge needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing what the lounge needs. This happens once."
	@$(INSTALL) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@ $(VENV)/.run
