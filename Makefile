PYTHON ?= python3

# With the conda environment from environment.yml active, use it. Otherwise keep one in .venv.
BIN := $(if $(and $(CONDA_PREFIX),$(wildcard $(CONDA_PREFIX)/bin/hilo)),$(CONDA_PREFIX)/bin,.venv/bin)
READY := $(if $(filter .venv/bin,$(BIN)),.venv/ready)

# The shell reads the study's name from the environment, so it may hold any character.
export STUDY_FILE := $(value STUDY)
unexport STUDY

.PHONY: help setup report test quick-test lint lab bench pins

help: ## show this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile

setup: $(READY) ## install everything, at the pinned versions (the others do this when needed)

report: setup ## build the site in reports/; add STUDY=friday.toml for your own table
	"$(BIN)/python" -m hilo report $${STUDY_FILE:+--study="$$STUDY_FILE"}

# A file's tests stay together, so that a site which they share is built once.
test: setup ## run the tests, on all cores
	"$(BIN)/python" -m pytest --numprocesses auto --dist loadfile

quick-test: setup ## run only the tests that start no process, kernel or browser
	"$(BIN)/python" -m pytest --numprocesses auto -m "not slow"

lint: setup ## run ruff and mypy
	"$(BIN)/python" -m ruff check .
	"$(BIN)/python" -m ruff format --check .
	"$(BIN)/python" -m mypy

lab: setup ## open JupyterLab on the notebooks
	"$(BIN)/python" -m jupyterlab --allow-root notebooks

bench: setup ## measure speed and memory (needs a C compiler, and about 15 minutes)
	"$(BIN)/python" -m benchmarks

pins: setup ## rewrite constraints.txt with the newest versions that pyproject.toml allows
	"$(BIN)/python" -m uv pip compile pyproject.toml --quiet --upgrade --universal --all-extras \
		--python-version 3.11 --no-annotate --no-header --output-file constraints.txt

.venv/ready: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("hilo needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet "$$(grep '^uv==' constraints.txt)"
	.venv/bin/python -m uv pip install --quiet --python .venv/bin/python --compile-bytecode \
		--constraints constraints.txt --editable '.[dask,dev]'
	touch $@
