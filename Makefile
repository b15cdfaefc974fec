# Each target first installs what it needs into .venv. LISTINGS="a.txt b.bib" takes the place of the example.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: serve build test lint lint-js clean

serve: $(VENV)/.installed
	$(BIN)/paperportal serve $(LISTINGS) $(if $(PORT),--port $(PORT))

build: $(VENV)/.installed
	$(BIN)/paperportal build $(LISTINGS)

# The tests start the command hundreds of times, so it is compiled once first.
test: $(VENV)/.installed-dev
	$(BIN)/python -m compileall -q generator
	$(BIN)/pytest -n auto $(PYTEST_ARGS)

lint: $(VENV)/.installed-dev lint-js
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: .ci/js/node_modules/.installed
	node .ci/js/check.js

clean:
	rm -rf $(VENV) site .cache .ci/js/node_modules .ci/js/.copy

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml | $(BIN)/python
	@echo "Installing paperportal into $(VENV), which takes a minute the first time..."
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $(VENV)/.installed $@

.ci/js/node_modules/.installed: .ci/js/package.json .ci/js/package-lock.json
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node.js 18.18 or later, with npm." >&2; exit 1; }
	cd .ci/js && npm ci --no-audit --no-fund --loglevel=error
	@touch $@
