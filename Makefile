# make run    serve the game; takes HOST=0.0.0.0, PORT=8080 and every other setting
# make test   run the tests; ARGS="tests/games -x" goes to pytest
# make test-fast   only those that need no browser or server process
# make test-lowest    run the tests on the lowest versions that pyproject.toml allows, in .venv/lowest
# make lint   run every static check; needs Node
# make messages    update the translations from the source
# make bench-fairness, make bench-ladder, make bench, make drills, make rushes    measure; ARGS="--help" lists the options

# The system's own Python comes first: it is an optimised build, which one from pyenv by default is not.
IS_RECENT := import ensurepip, sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for name in /usr/bin/python3 python3 python3.14 python3.13 python3.12 python3.11 python; do \
	if $$name -c '$(IS_RECENT)' 2>/dev/null; then echo $$name; break; fi; done)
BIN := .venv/bin
LOWEST := .venv/lowest
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# One more than the cores, up to eight, since a test often waits.
PROCESSES ?= $(shell cores=$$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN); echo $$((cores < 8 ? cores + 1 : 8)))
PYTEST := $(BIN)/python -m pytest --dist loadfile --no-loadscope-reorder
SOURCE := ers_site accounts games solo social tournaments $(wildcard bench examples)

.PHONY: run test test-lowest test-fast lint messages bench-fairness bench-ladder bench drills rushes

run: .venv/has-run
	@exec $(BIN)/python manage.py serve

test: .venv/has-dev
	$(PYTEST) --numprocesses $(PROCESSES) $(ARGS)

test-fast: .venv/has-dev
	$(PYTEST) --numprocesses 2 -m "not slow" $(ARGS)

test-lowest: $(LOWEST)/has-dev
	$(LOWEST)/bin/python -m pytest --numprocesses $(PROCESSES) --dist loadfile $(ARGS)

lint: .venv/has-dev node_modules/has-checks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy $(SOURCE)
	node_modules/.bin/tsc
	$(BIN)/lint-imports
	ERS_DATA_DIR=.venv/lint-data $(BIN)/python manage.py makemigrations --check --dry-run

messages: .venv/has-dev
	$(BIN)/python -m tests.harness.messages

bench-fairness bench-ladder: bench-%: .venv/has-dev
	@$(BIN)/python -m bench.$* $(ARGS)

bench: .venv/has-dev bench/speed/peers/node_modules/has-peers
	@$(BIN)/python -m bench.speed $(ARGS)

drills rushes: .venv/has-dev
	@$(BIN)/python -m bench.$@ $(ARGS)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Slap needs Python 3.11 or later, with venv (python3-venv on Debian). Name yours: make PYTHON=/path/to/python"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Slap's libraries into .venv"
	@$(INSTALL) --editable .
	@touch $@

.venv/has-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Slap's libraries and checkers into .venv"
	@$(INSTALL) --editable '.[dev]'
	@touch .venv/has-run $@

$(LOWEST)/has-dev: pyproject.toml | $(BIN)/pip
	@echo "Installing the lowest versions of Slap's libraries into $(LOWEST)"
	@$(BIN)/python -m venv --clear $(LOWEST)
	@sed -nE 's/^ +"([a-z0-9-]+)(\[.*\])?>=([0-9.]+),<.*/\1==\3/p' pyproject.toml > $(LOWEST)/constraints.txt
	@$(LOWEST)/bin/pip install --quiet --disable-pip-version-check --constraint $(LOWEST)/constraints.txt --editable '.[dev]'
	@touch $@

node_modules/has-checks: package.json
	npm install --no-package-lock --no-audit --no-fund
	@touch $@

bench/speed/peers/node_modules/has-peers: bench/speed/peers/package.json
	npm install --prefix bench/speed/peers --no-package-lock --no-audit --no-fund
	@touch $@
