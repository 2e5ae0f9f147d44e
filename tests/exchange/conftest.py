from types import SimpleNamespace

import pytest
from django.core.management import call_command

from chatbots.actions.extended_import import add_extended_posts
from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.actions.posts import ask_question, post_answer
from roleplay.exchange.rows import Row
from roleplay.models import Revision, Role, User

AWKWARD = [
    *("=1+1", "'=1+1", "'tis", "＠猫", "-_-", "+1", "#N/A", "\tx", "\r\nx\r", ' "a", b '),
    *("a\u2028b\x85c", "007", "No", "12:30", "a|b", "\x1b[0m", "_x000D_", "😺", "null"),
]


@pytest.fixture
def awkward():
    return AWKWARD


@pytest.fixture
def researcher(character):
    user = User.objects.create_user("rie")
    character.memberships.create(user=user, role=Role.RESEARCHER)
    return user


@pytest.fixture
def thread(character, answer, alice, bob):
    """A liked answer with a predicted emotion, and a follow-up with its author's emotion."""
    set_like(answer, bob, True)
    Revision.objects.filter(answer=answer).update(predicted_emotion="surprise")
    why = ask_question(character, bob, "なんで？", answer)[0]
    return SimpleNamespace(first=answer, second=post_answer(why, alice, "香り", "happiness")[0])


@pytest.fixture
def full_site(character, thread):
    """That thread, texts that trip formats up, and last an extended pair."""
    import_rows(character, [Row(text, text, likes=n) for n, text in enumerate(AWKWARD)])
    add_extended_posts([(thread.first.revision_id, "おなかすいた")])


@pytest.fixture
def export(character, tmp_path):
    def to_file(format, *arguments):
        path = tmp_path / f"pairs.{format}"
        call_command("export_pairs", *arguments, character="mike", format=format, output=path)
        return path

    return to_file


@pytest.fixture
def load_dataset(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(datasets.config, "HF_UPDATE_DOWNLOAD_COUNTS", False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    return lambda *args, **kwargs: datasets.load_dataset(
        *args, cache_dir=str(tmp_path / "cache"), **kwargs
    )
