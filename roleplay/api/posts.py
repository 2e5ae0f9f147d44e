from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay import limits
from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.posts import ask_question, post_answer, set_official
from roleplay.api.base import SiteView, TextField
from roleplay.models import Answer, Question
from roleplay.queries.characters import Need
from roleplay.queries.feeds import most_liked_answers, new_answers, unanswered_questions
from roleplay.queries.moderation import get_post
from roleplay.queries.posts import answers_to, readable_questions, shown_answers, shown_questions
from roleplay.text.emotions import EMOTIONS

REVISION_READ = OpenApiParameter(
    "revision", int, description="The revision that you read. An answer edited since is refused."
)


class PostSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    author = serializers.CharField(source="author_name", read_only=True)
    origin = serializers.CharField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)
    url = serializers.CharField(source="get_absolute_url", read_only=True)
    edited_at = serializers.DateTimeField(read_only=True, allow_null=True)
    terms = serializers.IntegerField(
        write_only=True,
        required=False,
        help_text="Accepts this version of the character's own terms. Needed once a version.",
    )


class QuestionSerializer(PostSerializer):
    text = TextField()
    follows = serializers.IntegerField(
        source="parent_id",
        required=False,
        allow_null=True,
        help_text="The id of the answer that this question follows up.",
    )
    is_follow_up = serializers.BooleanField(read_only=True)
    answer_count = serializers.IntegerField(read_only=True)


class AnswerSerializer(PostSerializer):
    question = serializers.IntegerField(source="question_id", read_only=True)
    question_text = serializers.CharField(source="question.text", read_only=True)
    text = TextField(source="revision.text")
    emotion = serializers.ChoiceField(
        EMOTIONS, source="revision.emotion", required=False, allow_blank=True
    )
    likes = serializers.IntegerField(source="revision.likes", read_only=True)
    liked = serializers.BooleanField(read_only=True)
    official = serializers.BooleanField(source="is_official", read_only=True)
    revision = serializers.IntegerField(source="revision_id", read_only=True)
    approved = serializers.BooleanField(
        source="is_approved", read_only=True, help_text="Whether the bot says it to everyone."
    )


class QuestionFilter(serializers.Serializer[Any]):
    feed = serializers.ChoiceField(["new", "unanswered"], default="new")
    follows = serializers.IntegerField(
        required=False, min_value=1, max_value=2**63 - 1, help_text="Follow-ups to this answer."
    )


class AnswerFilter(serializers.Serializer[Any]):
    feed = serializers.ChoiceField(["new", "liked"], default="new")


@extend_schema_view(get=extend_schema(parameters=[QuestionFilter]))
class QuestionList(SiteView, ListAPIView[Any]):
    serializer_class = QuestionSerializer

    def get_queryset(self) -> QuerySet[Question]:
        wanted = self.filters(QuestionFilter)
        if wanted["feed"] == "unanswered":
            questions = unanswered_questions(self.character())
        else:
            questions = shown_questions(self.character()).order_by("-pk")
        return questions.filter(parent=wanted["follows"]) if "follows" in wanted else questions

    @extend_schema(responses={200: QuestionSerializer, 201: QuestionSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """A question that has been asked already comes back with status 200."""
        character = self.character(Need.POST)
        given = self.parsed(QuestionSerializer)
        parent = None
        if given.get("parent_id") is not None:
            parent = get_object_or_404(shown_answers(character, self.fan), pk=given["parent_id"])
        limits.enforce(request, "post")
        question, is_new = ask_question(
            character, self.fan, given["text"], parent, given.get("terms")
        )
        return Response(QuestionSerializer(question).data, 201 if is_new else 200)


class QuestionDetail(SiteView):
    serializer_class = QuestionSerializer

    def get(self, request: Request, slug: str, id: int) -> Response:
        question = get_object_or_404(readable_questions(self.character()), pk=id)
        return Response(QuestionSerializer(question).data)

    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Its author rewords it, while nobody else has answered or asked it."""
        question = get_object_or_404(shown_questions(self.character(Need.POST)), pk=id)
        given = self.parsed(QuestionSerializer, partial=True)
        limits.enforce(request, "post")
        edit_question(question, self.fan, given.get("text", question.text), given.get("terms"))
        return Response(QuestionSerializer(question).data)

    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Its author erases it. Other people's answers stay."""
        delete_post(get_post(self.character(), Question.kind, id, or_hidden=True), self.fan)
        return Response(status=204)


class AnswerView(SiteView):
    serializer_class = AnswerSerializer

    def answer(self, pk: int, need: Need = Need.READ) -> Answer:
        return get_object_or_404(shown_answers(self.character(need), self.request.user), pk=pk)

    def respond(self, pk: int, status: int = 200) -> Response:
        return Response(AnswerSerializer(self.answer(pk)).data, status)


class QuestionAnswers(AnswerView, ListAPIView[Any]):
    def question(self, need: Need = Need.READ) -> Question:
        return get_object_or_404(readable_questions(self.character(need)), pk=self.kwargs["id"])

    def get_queryset(self) -> QuerySet[Answer]:
        return answers_to(self.question(), self.request.user)

    @extend_schema(responses={200: AnswerSerializer, 201: AnswerSerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """An answer that this fan has given already comes back with status 200."""
        question, given = self.question(Need.POST), self.parsed(AnswerSerializer)
        limits.enforce(request, "post")
        answer, is_new = post_answer(
            question, self.fan, **given["revision"], terms=given.get("terms")
        )
        return self.respond(answer.pk, 201 if is_new else 200)


@extend_schema_view(get=extend_schema(parameters=[AnswerFilter]))
class AnswerList(AnswerView, ListAPIView[Any]):
    def get_queryset(self) -> QuerySet[Answer]:
        feed = most_liked_answers if self.filters(AnswerFilter)["feed"] == "liked" else new_answers
        return feed(self.character(), self.request.user)


class AnswerDetail(AnswerView):
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.respond(id)

    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Its author makes a new revision, which has no likes and may need approval."""
        answer, given = self.answer(id, Need.POST), self.parsed(AnswerSerializer, partial=True)
        assert answer.revision
        words = {"text": answer.revision.text, "emotion": answer.revision.emotion}
        limits.enforce(request, "post")
        edit_answer(answer, self.fan, **words | given.get("revision", {}), terms=given.get("terms"))
        return self.respond(id)

    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Its author erases it, with its earlier revisions."""
        delete_post(get_post(self.character(), Answer.kind, id, or_hidden=True), self.fan)
        return Response(status=204)


@extend_schema(request=None, responses={200: AnswerSerializer})
class OfficialView(AnswerView):
    """PUT pins the question's one official answer, and DELETE unpins it. Owners and admins only."""

    @extend_schema(parameters=[REVISION_READ])
    def put(self, request: Request, slug: str, id: int) -> Response:
        read = request.query_params.get("revision")
        set_official(self.answer(id, Need.MANAGE), True, self.fan, read)
        return self.respond(id)

    def delete(self, request: Request, slug: str, id: int) -> Response:
        set_official(self.answer(id, Need.MANAGE), False, self.fan)
        return self.respond(id)
