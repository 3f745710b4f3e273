# Each target sets itself up in .venv, and needs only Python 3.11+ and make.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
UV := UV_PYTHON_DOWNLOADS=never $(BIN)/uv sync --frozen --inexact --quiet

.PHONY: run test check lowest balance bench mutants

run: .venv/.run
	@PORT=$(PORT) exec $(BIN)/spacewars serve

test: .venv/.dev
	$(BIN)/python -m tests.run

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports

lowest: .venv/.dev
	$(BIN)/python -m tests.lowest

balance: .venv/.dev
	$(BIN)/python -m tests.bench.balance

bench: .venv/.dev
	$(BIN)/python -m tests.bench

mutants: .venv/.dev
	$(BIN)/python -m tests.bench.mutants $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Space Wars needs Python 3.11 or later: try make PYTHON=python3.11")'
	@echo "Setting up in .venv; this happens once."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check "uv>=0.8"

.venv/.run: pyproject.toml uv.lock | $(BIN)/uv
	$(UV) --no-dev
	@touch $@

.venv/.dev: pyproject.toml uv.lock | $(BIN)/uv
	$(UV)
	@touch $@ .venv/.run
