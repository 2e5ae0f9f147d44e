import json
import signal
import socket
import time
from collections import Counter
from urllib.request import Request, urlopen

import psutil
import pytest

from nakanohito import demo
from roleplay.models import Character
from roleplay.queries.posts import visible_answers
from roleplay.text.emotions import EMOTIONS


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return found


def descendants(server, word=""):
    found = []
    for process in psutil.Process(server.process.pid).children(recursive=True):
        try:
            if word in " ".join(process.cmdline()):
                found.append(process)
        except psutil.Error:
            continue
    return found


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_demo_is_loaded_once_and_says_who_wrote_it(db):
    demo.load_demo_once()
    japanese, english = Character.objects.order_by("pk")
    answers = list(visible_answers(japanese))
    assert len(answers) >= 300 > visible_answers(english).count() > 0
    assert {answer.revision.emotion for answer in answers} == set(EMOTIONS)
    assert max(Counter(answer.question_id for answer in answers).values()) > 1
    assert "model-written" in english.description and "AIモデル" in japanese.description
    Character.objects.all().delete()
    demo.load_demo_once()
    assert not Character.objects.exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_the_demo_chats_at_once_and_stopping_leaves_no_process_even_in_mid_training(serve, stop):
    server = serve()
    assert server.address.startswith("http://127.0.0.1:")
    question = json.dumps({"question": "何歳？"}).encode()
    url = f"{server.address}api/v1/characters/fumimaru/reply/"
    with urlopen(Request(url, question, {"Content-Type": "application/json"})) as response:
        assert "三歳" in json.load(response)["answer"]
    wait_for(lambda: descendants(server, "roleplay.jobs.child"))
    processes = descendants(server)
    server.process.send_signal(stop)
    assert server.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
    wait_for(lambda: not any(map(is_alive, processes)), 30)


def test_a_killed_web_server_and_worker_come_back(serve):
    server = serve("--no-demo")
    urlopen(f"{server.address}healthz").close()
    wait_for(lambda: descendants(server, "--queues ranker"))
    [worker] = descendants(server, "--queues ranker")
    for process in (worker, *descendants(server, "gunicorn")):
        process.kill()
    wait_for(lambda: [p for p in descendants(server, "--queues ranker") if p != worker])
    with urlopen(f"{server.address}healthz", timeout=60) as response:
        assert response.status == 200


def test_a_port_in_use_is_one_clear_message(manage):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = manage("serve", "--port", taken.getsockname()[1])
    assert done.returncode == 1 and done.stderr.startswith("CommandError: Cannot listen")


def test_import_train_and_reply_from_an_empty_folder(manage, environment, tmp_path):
    (tmp_path / "pairs.csv").write_text(
        "prompt,completion\nYour name?,Moth\nWhere is home?,A drawer\n"
    )
    assert (
        manage(
            "import_pairs", tmp_path / "pairs.csv", "--character=moth", "--language=en"
        ).returncode
        == 0
    )
    trained = manage("train", "--character=moth")
    assert trained.returncode == 0 and trained.stdout.endswith("It is live.\n")
    replied = manage("reply", "--character=moth", given='{"question": "What are you called?"}\n')
    assert json.loads(replied.stdout)["answer"] == "Moth"

    environment["NAKANOHITO_AIML_EN"] = str(tmp_path)
    (tmp_path / "bad.aiml").write_text("<aiml>")
    failed = manage("train", "--character=moth")
    assert (
        failed.returncode == 1 and "bad.aiml" in failed.stderr and "Traceback" not in failed.stderr
    )
