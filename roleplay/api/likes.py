from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay import limits
from roleplay.actions.likes import set_like
from roleplay.api.posts import REVISION_READ, AnswerSerializer, AnswerView
from roleplay.queries.characters import Need


@extend_schema(request=None, responses={200: AnswerSerializer})
class LikeView(AnswerView):
    """PUT likes the answer, and DELETE takes the like back. Repeating either changes nothing."""

    @extend_schema(parameters=[REVISION_READ])
    def put(self, request: Request, slug: str, id: int) -> Response:
        return self.set(id, True)

    def delete(self, request: Request, slug: str, id: int) -> Response:
        return self.set(id, False)

    def set(self, pk: int, liked: bool) -> Response:
        answer = self.answer(pk, Need.POST)
        limits.enforce(self.request, "like")
        set_like(answer, self.fan, liked, self.request.query_params.get("revision"))
        return self.respond(pk)
