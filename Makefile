# Each target sets up what it needs in .venv, and leaves the system's Python alone.
PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint docs

demo: .venv/pbm-installed
	$(BIN)/pbm demo

test: .venv/test-installed
	$(BIN)/pytest -n auto

lint: .venv/lint-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p pbm
	$(BIN)/lint-imports

docs: .venv/pbm-installed
	$(BIN)/python -m docs.generate

# Debian ships venv without pip unless python3-venv is installed; the system's pip can supply it.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"pbm needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { $(PYTHON) -m venv --without-pip .venv && \
		$(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }

.venv/pbm-installed: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/%-installed: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@
