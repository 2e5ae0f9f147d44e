from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.actions.likes import set_like
from roleplay.api.posts import AnswerSerializer, AnswerView
from roleplay.queries.characters import Need


@extend_schema(request=None, responses={200: AnswerSerializer})
class LikeView(AnswerView):
    """PUT likes the answer, and DELETE takes the like back. Repeating either changes nothing."""

    def put(self, request: Request, slug: str, id: int) -> Response:
        set_like(self.answer(id, Need.POST), self.fan, True)
        return self.respond(id)

    def delete(self, request: Request, slug: str, id: int) -> Response:
        set_like(self.answer(id, Need.POST), self.fan, False)
        return self.respond(id)
