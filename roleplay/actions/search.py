from collections.abc import Iterable

from roleplay.models import Answer, Question, Revision, SearchEntry
from roleplay.term_index import scope
from roleplay.text.terms import terms


def entry_for(post: Question | Revision) -> SearchEntry:
    found = " ".join([*terms(post.text), scope(post.character_id)])
    if isinstance(post, Revision):
        return SearchEntry(revision_id=post.pk, terms=found)
    return SearchEntry(
        question_id=post.pk, terms=f"{found} {scope(post.character_id, questions_only=True)}"
    )


def index_posts(posts: Iterable[Question | Revision]) -> None:
    """Posts may still be hidden: a search checks what it finds."""
    SearchEntry.objects.bulk_create(map(entry_for, posts))


def reindex(post: Question | Answer) -> None:
    if isinstance(post, Question):
        SearchEntry.objects.filter(question=post).delete()
        index_posts(Question.objects.filter(pk=post.pk))
    else:
        SearchEntry.objects.filter(revision__answer=post).delete()
        index_posts(Revision.objects.filter(current_of=post))
