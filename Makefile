# Each target sets up what it needs in .venv, and leaves the system's Python alone.
PYTHON ?= python3
BIN = .venv/bin
PYTEST = $(BIN)/pytest --dist worksteal
# Or each process that a test starts would compile pbm again.
unexport PYTHONDONTWRITEBYTECODE
# Only the linters of the browser's scripts need Node. Both versions are exact, so no lock file is kept.
NODE_TOOLS = @biomejs/biome@2.6.12 typescript@7.1.2
NODE_BIN = .node/node_modules/.bin
SCRIPTS = $(wildcard commands/_web/static/*.js pbm/_archive/static/*.js)
# A script is checked if it has the line "// @ts-check". Only these older ones may lack it.
UNCHECKED = games.js

.PHONY: demo run test test-all lint lint-scripts docs

demo: .venv/pbm-installed
	$(BIN)/pbm demo

run: .venv/pbm-installed
	$(BIN)/pbm serve --web

test: .venv/test-installed
	$(PYTEST) --numprocesses auto -m "not slow"

# The slow tests often wait for a browser or a server, so one more process keeps the cores busy.
test-all: .venv/test-installed
	$(PYTEST) --numprocesses $$(($$(getconf _NPROCESSORS_ONLN) + 1))

lint: .venv/lint-installed lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p pbm
	$(BIN)/lint-imports

# BIOME=--write also formats the scripts.
lint-scripts: .node/installed
	@! grep -Lx '// @ts-check' $(filter-out $(addprefix %/,$(UNCHECKED)),$(SCRIPTS)) \
		| sed 's|$$| needs the line "// @ts-check"|' | grep .
	$(NODE_BIN)/biome check --error-on-warnings $(BIOME) $$(grep -lx '// @ts-check' $(SCRIPTS))
	$(NODE_BIN)/tsc

docs: .venv/pbm-installed
	$(BIN)/python -m docs.generate

# Debian ships venv without pip unless python3-venv is installed; the system's pip can supply it.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"pbm needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { $(PYTHON) -m venv --without-pip .venv && \
		$(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }

.venv/pbm-installed: setup.cfg | $(BIN)/pip
	@echo 'Installing pbm into .venv. That takes about a minute, once.'
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[chess]'
	@touch $@

.venv/%-installed: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@touch $@

.node/installed: Makefile
	@command -v npm >/dev/null || { echo "Linting the scripts needs Node 18 or later, with npm."; exit 1; }
	npm install --prefix .node --no-package-lock --ignore-scripts --no-audit --no-fund $(NODE_TOOLS)
	@touch $@
