import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from roleplay.actions import uploads
from roleplay.exchange.reading import MAX_BYTES
from roleplay.jobs import claims
from roleplay.models import Answer, Job, Upload
from roleplay.tasks import sweep_jobs

PAGE, UPLOAD = "/c/mike/data/", "/c/mike/data/import/"
PAIRS = "質問,回答,いいね\n好きな色は？,<b>赤</b>,3\n散歩は？,いや,0\n"


@pytest.fixture(autouse=True)
def storage_without_paths(settings):
    backend = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "default": backend}


@pytest.fixture
def browser(character, owner, web):
    return web(owner)


def send(browser, text=PAIRS):
    file = SimpleUploadedFile("台詞.csv", text.encode("cp932"))
    return browser.post(UPLOAD, {"file": file}, follow=True)


def decide(browser, upload=None, **button):
    return browser.post(f"{UPLOAD}{(upload or Upload.objects.get()).pk}/", button, follow=True)


def claim():
    return claims.claim(Job.objects.get(kind="import", state="waiting").pk)


def work():
    uploads.run_import(claim())


def stored_files():
    return default_storage.listdir("imports")[1]


def test_a_file_is_previewed_and_imported_only_when_confirmed(browser):
    assert "Checking 台詞.csv" in send(browser).text
    work()
    preview = browser.get(f"{UPLOAD}status/").text
    assert "&lt;b&gt;赤" in preview and "Likes: 3" in preview and not Answer.objects.exists()

    assert "Importing 台詞.csv" in decide(browser, confirm="").text
    work()
    assert "Pairs added: 2" in decide(browser, confirm="").text
    assert Answer.objects.count() == 2
    assert not stored_files() and not Upload.objects.get().preview

    send(browser)
    work()
    assert "confirm-import" not in browser.get(PAGE).text


def test_progress_shows_and_a_running_import_cannot_be_replaced(browser):
    send(browser)
    work()
    decide(browser, confirm="")
    claims.report(claim(), "writing", 0.4)
    assert 'value="40"' in browser.get(PAGE).text
    assert "An import is running" in send(browser).text and len(stored_files()) == 1


def test_a_bad_row_is_named_in_the_uploaders_language(browser):
    send(browser, PAIRS + "猫？,にゃ,たくさん\n")
    work()
    assert "Row 4: likes:" in browser.get(PAGE).text and not stored_files()
    browser.cookies["django_language"] = "ja"
    send(browser, PAIRS + "猫？,にゃ,たくさん\n")
    work()
    assert "4行目" in browser.get(PAGE).text


def test_a_job_that_died_for_good_lets_the_owner_start_again(browser):
    send(browser)
    claims.finish(claim(), "Out of memory")
    assert "was interrupted" in browser.get(PAGE).text
    assert "Checking" in send(browser).text


def test_only_the_file_that_was_shown_can_be_confirmed(browser):
    send(browser)
    work()
    shown = Upload.objects.get()
    send(browser, "q,a\n1,2\n")
    work()
    assert "been replaced" in decide(browser, shown, confirm="").text
    assert Upload.objects.get().state == "ready"


@pytest.mark.parametrize("how", ["discarded", "expired"])
def test_an_unused_file_leaves_storage(browser, django_capture_on_commit_callbacks, how):
    send(browser)
    work()
    with django_capture_on_commit_callbacks(execute=True):
        if how == "discarded":
            decide(browser)
        else:
            Upload.objects.update(created_at=timezone.now() - uploads.KEPT_FOR)
            sweep_jobs()
    assert not Upload.objects.exists() and not stored_files()


def test_an_oversize_file_is_refused_before_it_is_read(browser):
    class Unread:
        def read(self, *size):
            raise AssertionError

        readline = read

    browser.post(UPLOAD, CONTENT_LENGTH=str(2 * MAX_BYTES), **{"wsgi.input": Unread()})
    assert "larger than 200 MB" in browser.get(PAGE).text
    assert "Choose a file" in browser.post(UPLOAD, follow=True).text


def test_only_owners_import_and_only_from_the_sites_own_form(browser, owner, researcher, web):
    send(browser)
    other = web(researcher)
    assert "Upload and preview" not in other.get(PAGE).text
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(owner)
    refused = [send(other), other.get(f"{UPLOAD}status/"), decide(other, confirm=""), send(forged)]
    assert {response.status_code for response in refused} == {403}
