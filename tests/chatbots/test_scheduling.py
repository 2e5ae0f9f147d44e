from chatbots.actions import scheduling
from chatbots.actions.scheduling import schedule_training, train_now
from chatbots.models import RANKER
from roleplay.actions.likes import set_like
from roleplay.jobs.claims import claim, finish
from roleplay.jobs.requests import waiting_job
from roleplay.models import JobState


def waiting(moth):
    schedule_training()
    return list(moth.jobs.filter(state=JobState.WAITING))


def test_the_first_answer_starts_training_at_once(moth, teach):
    assert waiting(moth) == []
    teach("Name?", "Moth")
    assert [job.is_due for job in waiting(moth)] == [True]


def test_later_answers_and_likes_share_one_delayed_job(moth, teach, train, bob):
    answer = teach("Name?", "Moth")
    train()
    assert waiting(moth) == []
    set_like(answer, bob, True)
    [job] = waiting(moth)
    teach("Home?", "A drawer")
    assert [(each.pk, each.due_at, each.is_due) for each in waiting(moth)] == [
        (job.pk, job.due_at, False)
    ]
    train_now(moth)
    assert [(each.pk, each.is_due) for each in waiting(moth)] == [(job.pk, True)]


def test_more_fresh_answers_than_memory_holds_start_it_at_once(moth, teach, train, monkeypatch):
    monkeypatch.setattr(scheduling, "MOST_FRESH", 1)
    train()
    teach("Name?", "Moth")
    assert not waiting(moth)[0].is_due
    teach("Home?", "A drawer")
    assert waiting(moth)[0].is_due


def test_nothing_is_queued_during_a_run_and_a_failure_is_retried_later(moth, teach):
    teach("Name?", "Moth")
    job = claim(waiting_job(moth, RANKER).pk)
    assert waiting(moth) == []
    finish(job, "Out of disk")
    assert [job.is_due for job in waiting(moth)] == [False]
