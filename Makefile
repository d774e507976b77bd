# Each target sets up all that it needs in .venv, from a bare Python 3.11 or later.

PYTHON ?= $(shell for name in python3 python3.11 python3.12 python3.13 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin
# Some tests name files in letters that an ASCII locale lacks.
PYTEST := $(BIN)/python -X utf8 -m pytest

.PHONY: demo test test-servers test-ai-sdk test-install lint

demo: .venv/.installed
	@$(BIN)/hitherto demo

test: .venv/.installed-dev
	$(PYTEST)

# The tests that need a real server. They install, start and stop it themselves: see tests/launchers.
test-servers: .venv/.installed-dev
	$(PYTEST) -m servers

# The TypeScript client, against a real server. It needs Node 20 or later.
test-ai-sdk: .venv/.installed-dev
	cd clients/ai-sdk && npm install --no-audit --no-fund && npm run lint && PYTHON="$(abspath $(BIN))/python" npm test

# The wheel, in a clean environment outside the checkout. SOURCE=git+file://localhost/PATH installs that instead.
test-install: | $(BIN)/pip
	$(BIN)/python tests/installed.py $(SOURCE)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# pip, not python, is the target: a half-made environment has the one but not the other.
$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "hitherto needs Python 3.11 or later: make PYTHON=/path/to/python" >&2; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.installed
