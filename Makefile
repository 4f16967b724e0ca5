PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/.run
	$(BIN)/mootbox run

test: .venv/.dev
	$(BIN)/pytest -n auto

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/.run .venv-inspect/.ready
	$(BIN)/python -m benchmarks.speed --inspect .venv-inspect/bin/python
	$(BIN)/python -m benchmarks.library
	$(BIN)/python -m benchmarks.growth
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.workers
	$(BIN)/python -m benchmarks.word_editing
	$(BIN)/python -m benchmarks.office_js
	$(BIN)/python -m benchmarks.retrieval

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv

# uv is much the quicker, but it does not read pip's settings, such as a company's mirror.
install = $(BIN)/uv pip install --quiet --compile-bytecode --python $(1) $(2) \
	|| $(1)/bin/python -m pip install --quiet $(2)

.venv/.run: pyproject.toml | $(BIN)/uv
	$(call install,.venv,--editable .)
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/uv
	$(call install,.venv,--editable '.[dev]')
	touch $@ .venv/.run

.venv-inspect/.ready: | $(BIN)/uv
	$(PYTHON) -m venv .venv-inspect
	$(call install,.venv-inspect,inspect-ai)
	touch $@
