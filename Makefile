PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-postgres lint messages

# exec, so that a signal sent to make reaches the server and not a shell.
run: .venv/requirements.txt
	exec $(BIN)/python manage.py serve $(ARGS)

test: .venv/requirements-dev.txt
	$(BIN)/python -m pytest $(ARGS)

# Only the tests that use Django's database, since the others would do just the same again.
test-postgres: .venv/requirements-dev.txt
	$(BIN)/python -m tests.services $(BIN)/python -m pytest -m database $(ARGS)

# mypy loads the settings, which would otherwise create the real data folder.
lint: .venv/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	NAKANOHITO_DATA=build/data $(BIN)/mypy
	$(BIN)/lint-imports

# Needs gettext. The compiled catalogue is committed, so running the site does not.
messages: .venv/requirements.txt
	NAKANOHITO_DATA=build/data $(BIN)/python manage.py makemessages --locale ja --no-location --no-obsolete --no-wrap --ignore tests --ignore docs --ignore build
	msgfmt --check-format -o locale/ja/LC_MESSAGES/django.mo locale/ja/LC_MESSAGES/django.po

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Each copy records what was installed, so that only a change of content installs again.
.venv/requirements-dev.txt: .venv/requirements.txt
.venv/%.txt: %.txt | $(BIN)/python
	@cmp -s $< $@ || $(BIN)/python -m pip install --disable-pip-version-check -r $<
	@cp $< $@
