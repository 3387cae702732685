PYTHON ?= python3
BIN := .venv/bin
INSTALLED := setup.cfg setup.py $(wildcard polgen/*.c polgen/raster/*.c)
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile

.PHONY: demo test test-all lint
.NOTPARALLEL:

demo: .venv/base
	$(BIN)/polgen generate policeman -n 1000 --out demo --overwrite
	$(BIN)/polgen parse-tree 000123 --dataset demo

test: .venv/test
	$(PYTEST) -m "not full"

test-all: test .venv/test-all
	@tools/install-test-programs.sh
	$(PYTEST) -m full --durations 10

lint: .venv/test-all
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

.venv/test: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q -e ".[test]"
	touch $@

# The tests are run with this torch. Users may have any that setup.cfg allows.
.venv/test-all: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q torch==2.13.0
	$(BIN)/pip install -q -e ".[cluster,learn,test,test-all]"
	touch $@
