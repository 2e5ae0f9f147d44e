import gc
import io
import json
import os
import stat
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from chatbots.engine.offline import EngineError, load_bot
from chatbots.models import GENERATOR
from chatbots.serializers import ReplySerializer
from roleplay.actions.moderation import hide

FOOD, WOOL, SILK = "What is your favourite food?", "I eat wool.", "Silk, what a joy!"
PAGE, REST = "/c/moth/bot/download/", "/api/v1/characters/moth/bot/download/"
REPOSITORY = Path(__file__).parents[3]
APART = """
import sys
assert not {"django", "celery", "nakanohito", "torch"} & set(sys.modules)
"""


@pytest.fixture
def taught(teach):
    return [
        teach(FOOD, WOOL, emotion="neutrality"),
        teach(FOOD, SILK, emotion="happiness"),
        teach("Where is the key?", "Under the blue flowerpot.", emotion="neutrality"),
        teach("Mothballs?", "How dare you!", emotion="anger"),
    ]


def saved(response, file):
    assert response.streaming and response["Content-Type"] == "application/zip"
    assert file.write_bytes(response.getvalue()) == int(response["Content-Length"])
    return file


def test_a_download_replies_as_the_site_does_until_text_is_removed(
    taught, train, small, web, api, researcher, owner, alice, ask_bot, example, tmp_path
):
    browser = web(researcher)
    refused = browser.get(PAGE)
    assert refused.status_code == 409 and "not been trained" in refused.text
    train(), train(GENERATOR)
    assert api().get(REST).status_code == 401 and api(alice).get(REST).status_code == 403
    file = saved(browser.get(PAGE), tmp_path / "quillby-bot.zip")
    assert b"alice" not in file.read_bytes() and os.fsencode(tmp_path) not in file.read_bytes()

    bot = load_bot(file)
    assert bot.name == "Moth" and len(bot.methods) == 8
    for method in bot.methods:
        for more in ({}, {"emotion": "happiness"}, {"candidates": ["Wool.", "No."]}):
            offline = ReplySerializer(bot.reply(FOOD, method, **more)).data
            assert offline == ask_bot(FOOD, method=method, **more)
    bad = {
        "method": "nrm",
        "emotion": "joy",
        "question": " ",
        "candidates": "Wool",
        "previous": "\ud800",
    }
    for name, value in bad.items():
        with pytest.raises(EngineError):
            bot.reply(**{"question": FOOD, name: value})

    command, bare = [sys.executable, "-c", example("load_bot") + APART], {"PYTHONPATH": REPOSITORY}
    ran = subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.splitlines()[1:] == [f"{m} {bot.reply(FOOD, m).answer}" for m in bot.methods]

    hide(taught[2], owner)
    refused = browser.get(PAGE)
    assert refused.status_code == 409 and "The bot still holds" in refused.text
    assert api(owner).get(REST, {"ranker_only": True}).status_code == 400
    train()
    assert "The generator still holds" in api(owner).get(REST).text
    assert "Without the generator" in browser.get("/c/moth/api/").text
    alone = saved(api(owner).get(REST, {"ranker_only": True}), tmp_path / "ranker.zip")
    assert b"flowerpot" in file.read_bytes() and b"flowerpot" not in alone.read_bytes()
    assert len(load_bot(alone).methods) == 5
    statuses = [browser.get(PAGE, {"ranker_only": True}).status_code for _ in range(3)]
    assert statuses == [200, 200, 429]


def test_damaged_and_unsafe_archives_are_refused(taught, train, web, owner, tmp_path, monkeypatch):
    version = train()
    good = saved(web(owner).get(PAGE), tmp_path / "good.zip")
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    with zipfile.ZipFile(good) as archive:
        archive.extractall(tmp_path / "unpacked")
        files = {name: archive.read(name) for name in archive.namelist()}

    def zipped(entries, compression=zipfile.ZIP_STORED):
        with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
            for name, data in entries.items():
                if data is not None:
                    archive.writestr(name, data)
        return content.getvalue()

    def changed(name, **fields):
        return zipped(files | {name: json.dumps(json.loads(files[name]) | fields)})

    link, whole = zipfile.ZipInfo("link"), good.read_bytes()
    link.external_attr = stat.S_IFLNK << 16
    asset = next(name for name in files if name.startswith("assets/"))
    for content, reason in [
        (b"", "damaged"),
        (whole[: len(whole) // 2], "damaged"),
        (whole.replace(b"flowerpot", b"flowerbed"), "damaged: Bad CRC"),
        (zipped(files | {asset: None}), f"damaged: {asset} is missing"),
        (zipped(files | {asset: bytes(len(files[asset]))}), "damaged"),
        (zipped({"notes.txt": "Hello"}), "not a downloaded bot"),
        (changed("bot.json", format=99), "format 99"),
        (changed("ranker/manifest.json", assets={"labeller": "../../unpacked"}), "unsafe"),
        (zipped({"../escaped": "x"}), "unsafe"),
        (zipped({str(tmp_path / "escaped"): "x"}), "unsafe"),
        (zipped({link: str(tmp_path)}), "unsafe"),
        (zipped({"bot.json": bytes(1_000_000)}, zipfile.ZIP_DEFLATED), "unpack to 1,000,000"),
    ]:
        (tmp_path / "bad.zip").write_bytes(content)
        with pytest.raises(EngineError, match=f"bad.zip cannot be loaded.*{reason}"):
            load_bot(tmp_path / "bad.zip")
    with pytest.raises(EngineError, match="no file or folder"):
        load_bot(tmp_path / "missing.zip")

    for source in (good, tmp_path / "unpacked"):
        assert load_bot(source).reply("Mothballs?").answer == "How dare you!"
    gc.collect()
    assert not [*scratch.iterdir(), *tmp_path.glob("escaped")]

    (version.folder / "pairs.json").write_text("[]")
    assert "files are damaged" in web(owner).get(PAGE).text
