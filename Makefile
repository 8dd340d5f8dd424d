PYTHON ?= python3
BIND ?= 127.0.0.1:8000
FUZZ_SECONDS ?= 180
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Without cached bytecode, each server and command that a test starts compiles the source again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n 2 --dist worksteal

.PHONY: run test slow check peers openapi soak agreement faults bench fuzz

# The PostgreSQL and Redis drivers are installed only for settings that may need them.
SERVICES := $(filter postgres%,$(CAIPAN_DATABASE_URL))$(CAIPAN_DATABASE_URL_FILE)
SERVICES += $(CAIPAN_RATE_STORE)$(CAIPAN_RATE_STORE_FILE)

run: .venv/.runtime $(if $(strip $(SERVICES)),.venv/.extras) ## Install, migrate and serve
	@exec $(BIN)/caipan serve --bind $(BIND) $(if $(WORKERS),--workers $(WORKERS))

# Three processes keep two cores busy, since many tests wait for the disk or for a server.
test: .venv/.development ## Run the tests
	$(PYTEST) -n 3 $(ARGS)

slow: .venv/.development ## Run the tests that are marked slow
	$(PYTEST) -m slow $(ARGS)

check: .venv/.development ## Lint, and check types and imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

peers: .venv/.peers ## Install the libraries that we test and measure against (needs g++)

openapi: .venv/.development ## Write openapi.yaml from the schemas
	$(BIN)/python -m app.api.openapi

soak: .venv/.development ## The shared properties, over 10,000 games of each rule set
	CAIPAN_RANDOM_GAMES=10000 $(PYTEST) tests/rules/test_random_games.py
	CAIPAN_RANDOM_MATCHES=40 CAIPAN_CLOCKED_GAMES=60 CAIPAN_TAMPERED_GAMES=2000 $(PYTEST) -m "" \
		tests/records/test_match_records.py tests/service/test_hidden_under_clocks.py \
		tests/service/test_live_tampering.py
	CAIPAN_SOCKET_GAMES=50 $(PYTEST) tests/live/test_hidden.py
	CAIPAN_REFERENCE_CASES=20000 $(PYTEST) tests/rules/doudizhu/test_wild_reference.py
	CAIPAN_WILDCARD_CASES=20000 $(PYTEST) tests/rules/mahjong/simple/test_brute_force.py

agreement: .venv/.peers ## 1,000,000 Chinese Official hands against PyMahjongGB
	$(BIN)/python -m benchmarks.mcr_agreement

faults: .venv/.development ## Play on each database while workers and PostgreSQL are killed
	$(BIN)/python -m tests.faults.run $(ARGS)

fuzz: .venv/.development ## Fuzz the readers of records and logs, for FUZZ_SECONDS
	$(PIP) atheris==3.0.0
	$(BIN)/python -m tests.records.fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=65536 -timeout=30 $(ARGS)

bench: .venv/.peers ## Measure everything beside the peers
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Caipan needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/.runtime: requirements.txt pyproject.toml | $(BIN)/python
	$(PIP) -r requirements.txt
	$(PIP) --no-deps --editable .
	@touch $@

.venv/.extras: requirements-extras.txt .venv/.runtime
	$(PIP) -r requirements-extras.txt
	@touch $@

.venv/.development: requirements-dev.txt requirements-extras.txt .venv/.runtime
	$(PIP) -r requirements-dev.txt
	@touch $@

# DouZero's move generator needs none of its dependencies, which include PyTorch.
.venv/.peers: requirements-peers.txt .venv/.development
	$(PIP) -r requirements-peers.txt
	$(PIP) --no-deps douzero==1.1.0
	@touch $@
