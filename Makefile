PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := site/node_modules/.bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

# The checks use a small part of what they install, so it is compiled as it is imported, once.
unexport PYTHONDONTWRITEBYTECODE

# The tests that need no browser, terminal or whole games.
QUICK := tests/test_second_game.py tests/core tests/bot tests/rules tests/events tests/turns tests/test_names.py tests/test_pins.py \
	tests/gandhi/test_gandhi_rules.py tests/guided/test_arjuna.py tests/guided/test_comments.py
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal -rfEs

.PHONY: run site quick test types windows-types scripts wheels

run: .venv/has-product
	@$(BIN)/emptychair

site: | $(BIN)/python
	$(BIN)/python site/build.py

quick: .venv/has-checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(PYTEST) $(QUICK)

# The site's tests run once it has been built, and never on an old build.
test: .venv/has-checks $(if $(wildcard dist/site),site)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(MAKE) --no-print-directory -j2 types windows-types
	$(BIN)/lint-imports --no-cache
	$(PYTEST)

types: .venv/has-checks
	$(BIN)/mypy

windows-types: .venv/has-checks
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32

# Lints and types the JavaScript. Like `site`, it needs npm.
scripts: site/node_modules/.package-lock.json
	$(NODE_BIN)/biome check --error-on-warnings $(if $(FIX),--write)
	for scope in site/types/*.json; do $(NODE_BIN)/tsc --project $$scope || exit; done

wheels: .venv/has-checks
	$(BIN)/python .ci/wheels.py

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Empty Chair needs Python 3.11 or later. Name one: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/has-product: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/has-checks: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) --no-compile --editable '.[dev]'
	@touch $@ .venv/has-product

site/node_modules/.package-lock.json: site/package.json site/package-lock.json
	cd site && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
