from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from chatbots.actions.chat import answer_fan
from chatbots.engine import messages
from chatbots.engine.method_names import DEFAULT_METHOD, METHODS
from chatbots.serializers import ReplySerializer, RequestSerializer
from roleplay.api.base import SiteView
from roleplay.limits import ChatThrottle


class QuestionToBotSerializer(RequestSerializer):
    method = serializers.ChoiceField(METHODS, default=DEFAULT_METHOD)


class ReplyView(SiteView):
    """The bot's reply. Nothing of the request is stored."""

    permission_classes = (AllowAny,)
    throttle_classes = (ChatThrottle,)

    @extend_schema(request=QuestionToBotSerializer, responses={200: ReplySerializer})
    def post(self, request: Request, slug: str) -> Response:
        character, asked = self.character(), self.parsed(QuestionToBotSerializer)
        method = asked.pop("method")
        reply = answer_fan(character, messages.Request(**asked), method, request.user.pk)
        return Response(ReplySerializer(reply).data)
