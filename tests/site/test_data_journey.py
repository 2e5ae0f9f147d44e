"""A file goes in and comes out again in Chromium, with each job in its own process."""

import os
from zipfile import ZipFile

import pytest
from django.db import connection
from playwright.sync_api import expect

from roleplay.exchange.reading import MAX_BYTES, read_import
from roleplay.models import Job
from roleplay.tasks import run_job

PAIRS = (
    "質問,回答,いいね,感情,投稿者,日時,id,follows\r\n"
    "散歩は好き？,=^_^= いやにゃ,12,嫌悪,はな,2024/3/5,1,\r\n"
    "なんで？,外は寒いからにゃ。こたつの中がいちばんにゃ～,3,,,,2,1\r\n"
)


@pytest.fixture
def work(monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "nakanohito.settings")
    if url := os.environ.get("DATABASE_URL"):
        name = connection.settings_dict["NAME"]
        monkeypatch.setenv("DATABASE_URL", f"{url.rpartition('/')[0]}/{name}")
    return lambda: run_job(Job.objects.get(kind="import", state="waiting").pk)


@pytest.mark.parametrize("phone", [("ja", "light")], indirect=True)
def test_import_export_and_release(phone, character, owner, work, check_page, tmp_path):
    page, path = phone("/c/mike/data/", owner), tmp_path / "台詞.csv"
    path.touch()
    os.truncate(path, MAX_BYTES + 1)
    page.set_input_files("#file", path)
    assert "200 MB" in page.locator("#file").evaluate("field => field.validationMessage")

    path = tmp_path / "ミケの台詞.csv"
    path.write_bytes(PAIRS.encode("cp932"))
    page.set_input_files("#file", path)
    page.click("#check-file")
    expect(page.locator("#import progress")).to_be_visible()
    work()
    expect(page.locator(".preview .bubble").first).to_have_text("=^_^= いやにゃ")
    check_page(page)
    page.click("#confirm-import")
    expect(page.locator("#import progress")).to_be_visible()
    work()
    expect(page.locator("#import .success")).to_be_visible()

    page.click("#new-release")
    with page.expect_download() as download:
        page.click("a[href$='/releases/1/']")
    assert "mike-release-1/README.md" in ZipFile(download.value.path()).namelist()

    page.check("[name=format][value=xlsx]")
    page.click("main summary")
    page.fill("[name=min_likes]", "5")
    check_page(page)
    with page.expect_download() as download:
        page.click("#export")
    assert download.value.suggested_filename == "mike.xlsx"
    assert [row[1:3] for row in read_import(download.value.path())] == [("=^_^= いやにゃ", 12)]
