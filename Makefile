PYTHON ?= python3
BIN := .venv/bin
DEMO := --store .venv/demo-store

.PHONY: demo test lint integration wheel-check

demo: .venv/has-test
	$(BIN)/kgbuild build $(DEMO)
	$(BIN)/kgbuild show photosynthesis $(DEMO)
	$(BIN)/kgbuild query opposites $(DEMO)

test: .venv/has-test
	$(BIN)/pytest -q -n auto --dist loadfile

# Needs the Debian packages that .ci/run lists.
integration: .venv/has-integration
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/pytest -q -m integration tests

lint: .venv/has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check:
	PYTHON="$(PYTHON)" bash .ci/check-wheel

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
