PYTHON ?= python3
BIN := .venv/bin
INSTALLED := setup.cfg setup.py $(wildcard polgen/*.c polgen/*/*.[ch])
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

.PHONY: demo docs test test-all lint
.NOTPARALLEL:

demo: .venv/base
	$(BIN)/polgen generate policeman -n 1000 --out demo --overwrite
	$(BIN)/polgen parse-tree 000123 --dataset demo

test: .venv/test
	$(PYTEST) -m "not full"

test-all: test .venv/test-all .venv/harnesses/installed
	@tools/install-test-programs.sh
	$(PYTEST) -m full --durations 10

lint: .venv/test-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: .venv/docs
	$(BIN)/mkdocs build --strict

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/test: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q -e ".[test]"
	touch $@

.venv/docs: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q -e ".[docs]"
	touch $@

# The tests are run with this torch. Users may have any that setup.cfg allows.
.venv/test-all: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q torch==2.13.0
	$(BIN)/pip install -q -e ".[cluster,datasets,eval,learn,parquet,test,test-all]"
	touch $@

# Inspect and lmms-eval need older versions of some packages, so they have an environment that lies over the other.
# lmms-eval gets only what it needs to ask a server: the rest would bring gigabytes of CUDA.
.venv/harnesses/installed: .venv/test-all
	$(PYTHON) -m venv $(@D)
	$(BIN)/python -c "import site; print(f'import site; site.addsitedir({site.getsitepackages()[0]!r})')" \
		> "$$($(@D)/bin/python -c 'import site; print(site.getsitepackages()[0])')/under.pth"
	$(@D)/bin/pip install -q inspect-ai evaluate "filelock<4" loguru pytablewriter pytz sacrebleu
	$(@D)/bin/pip install -q --no-deps lmms-eval==0.7.3
	touch $@
