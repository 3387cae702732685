PYTHON ?= python3
BIN := .venv/bin
INSTALLED := setup.cfg setup.py polgen/render/_raster.c

.PHONY: demo test lint

demo: .venv/base
	$(BIN)/polgen generate policeman -n 1000 --out demo --overwrite
	$(BIN)/polgen parse-tree 000123 --dataset demo

test: .venv/tested
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile --durations 5

lint: .venv/tested
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q -e .
	touch $@

# The tests are run with this torch. Users may have any that setup.cfg allows.
.venv/tested: $(INSTALLED) | $(BIN)/python
	$(BIN)/pip install -q torch==2.13.0
	$(BIN)/pip install -q -e ".[cluster,learn,test]"
	@tools/install-test-programs.sh
	touch $@
