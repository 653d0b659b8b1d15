PYTHON ?= python$(shell cat .python-version)
VENV ?= .venv
BIN := $(VENV)/bin
# Apart, because spaCy imports torch wherever it is installed, and the other tests must show that none is needed.
TORCH_VENV ?= .venv-torch

.PHONY: demo test lint browser gensim

demo: $(VENV)/.installed
	mkdir -p demo
	$(BIN)/geosocial report corpus/invented_posts.csv -o demo/report.html --title "Invented posts: a flood on the Texas coast"
	@echo "Open demo/report.html in a browser."

# The two environments are set up side by side.
test:
	$(MAKE) -j 2 $(TORCH_VENV)/.installed browser gensim
	$(BIN)/python -m pytest -n 2 --dist loadfile --ignore tests/torch
	$(TORCH_VENV)/bin/python -m pytest tests/torch

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

# The report's tests take Chromium or Chrome from PATH, or else Playwright's own.
browser: $(VENV)/.installed-dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium

gensim: $(VENV)/.gensim

# gensim 4.4 has no wheel for Python 3.14, and its sdist holds C from a Cython that is too old, so that is made anew.
# The sdist lacks the source of its Levenshtein index, which is left out.
$(VENV)/.gensim: | $(VENV)/.installed-dev
	rm -rf $(VENV)/src && mkdir $(VENV)/src
	$(BIN)/python -m pip download -q --no-deps --no-binary gensim gensim==4.4.0 -d $(VENV)/src
	cd $(VENV)/src && tar xf gensim-4.4.0.tar.gz && cd gensim-4.4.0 \
		&& find gensim \( -name '*.c' -o -name '*.cpp' \) -delete \
		&& sed -i.old -e /fastss/d -e /levenshtein/d setup.py gensim/similarities/__init__.py
	$(BIN)/python -m pip install -q $(VENV)/src/gensim-4.4.0
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: setup.py | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

$(VENV)/.installed-dev: setup.py | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@ $(VENV)/.installed

$(TORCH_VENV)/.installed: setup.py
	$(PYTHON) -m venv $(TORCH_VENV)
	$(TORCH_VENV)/bin/python -m pip install -q -e ".[transformers]" pytest hypothesis build setuptools
	touch $@
