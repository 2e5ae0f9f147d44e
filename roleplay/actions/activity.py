"""What follows from posting and liking: the search index, standings and notifications."""

from django.db.models import F

from roleplay.actions.notifications import notify, notify_askers
from roleplay.actions.search import index_posts, reindex
from roleplay.actions.standings import count_one_more, recount
from roleplay.models import Answer, Asker, Import, News, Notification, Question, User


def tell_author(answer: Answer, kind: News, question_id: int) -> None:
    if answer.author_id:
        notify(
            [
                Notification(
                    user_id=answer.author_id, kind=kind, question_id=question_id, answer=answer
                )
            ]
        )


def question_asked(question: Question, asker: User, is_new: bool) -> None:
    is_new_asker = question.askers.get_or_create(user=asker)[1]
    if is_new:
        index_posts([question])
        count_one_more(question.character, asker.pk, "questions")
        if question.parent and question.parent.author_id != asker.pk:
            tell_author(question.parent, News.FOLLOWED_UP, question.pk)
    elif is_new_asker:
        Question.objects.filter(pk=question.pk).update(times_asked=F("times_asked") + 1)


def answer_posted(answer: Answer) -> None:
    assert answer.revision and answer.author_id
    index_posts([answer.revision])
    count_one_more(answer.character, answer.author_id, "answers")
    notify_askers(answer.question.askers.exclude(user=answer.author))


def post_edited(post: Question | Answer) -> None:
    reindex(post)
    recount(post.character, [post.author_id])


def like_changed(answer: Answer, liked: bool) -> None:
    if answer.author_id and liked:
        count_one_more(answer.character, answer.author_id, "likes")
        tell_author(answer, News.LIKED, answer.question_id)
    elif answer.author_id:
        recount(answer.character, [answer.author_id])


def import_revealed(run: Import) -> None:
    recount(run.character, [None])
    notify_askers(Asker.objects.filter(question__in=run.answers.values("question")))
