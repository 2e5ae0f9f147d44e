"""Set-up, languages and safe defaults."""

import re
import subprocess
import sys
from functools import partial

import polib
from django.core.management import call_command

from nakanohito.data_folder import secret_key


def test_processes_that_start_together_share_a_private_key(at_once, tmp_path):
    keys = at_once([partial(secret_key, tmp_path)] * 8)
    (file,) = tmp_path.iterdir()
    assert set(keys) == {file.read_text()} and len(keys[0]) > 50
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_command_prepares_an_empty_folder_and_fails_in_one_line(tmp_path, settings):
    command = [sys.executable, settings.ASSETS_DIR / "manage.py", "export_pairs", "--character=x"]
    environment = {"NAKANOHITO_DATA": str(tmp_path / "new")}
    run = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr == "CommandError: There is no character 'x'. This site has: none.\n"


def test_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)


def test_health_and_static_files_need_no_set_up(web):
    assert web().get("/healthz").json() == {"status": "ok"}
    assets = re.findall(r'"(/static/[^"#]+)', web().get("/").text)
    assert {web().head(asset).status_code for asset in assets} == {200}


def test_pages_obey_a_strict_content_policy(web, admin, answer):
    urls = ["/", "/c/mike/", "/c/mike/edit/", "/characters/new/", "/accounts/password/change/"]
    for url in [*urls, answer.get_absolute_url(), answer.question.get_absolute_url()]:
        response = web(admin).get(url)
        policy = response["Content-Security-Policy"]
        assert response.status_code == 200
        assert "default-src 'self'" in policy and "unsafe" not in policy
        assert not re.search(r"<style|<script(?! src)|\s(style|on\w+)=", response.text)


def test_japanese_is_the_default_and_a_switch_is_remembered(client, db):
    assert "ログイン" in client.get("/").text
    client.post("/i18n/setlang/", {"language": "en"})
    assert "Sign in" in client.get("/", headers={"Accept-Language": "ja"}).text


def test_the_compiled_catalogue_is_complete_and_current(settings):
    folder = settings.LOCALE_PATHS[0] / "ja" / "LC_MESSAGES"
    source = polib.pofile(folder / "django.po")
    assert not source.untranslated_entries() and not source.fuzzy_entries()

    def translations(catalogue):
        return {e.msgid_with_context: e.msgstr or e.msgstr_plural for e in catalogue}

    assert translations(polib.mofile(str(folder / "django.mo"))) == translations(source)


def test_the_api_description_is_valid(web, tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert "/api/v1/characters/{slug}/answers/{id}/like/" in web().get("/api/v1/schema/").text
