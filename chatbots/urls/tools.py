from django.urls import path, re_path

from chatbots.api.downloads import BotDownloadView
from chatbots.api.openai import views as openai
from chatbots.views import api_docs, api_keys

urlpatterns = [
    path("c/<slug:slug>/api/", api_keys.keys_page, name="api_keys"),
    path("c/<slug:slug>/api/keys/<int:id>/revoke/", api_keys.revoke, name="revoke_key"),
    path("c/<slug:slug>/bot/download/", api_keys.download_bot, name="download_bot"),
    path("api/docs/", api_docs.docs_page, name="api_docs"),
    path("api/v1/characters/<slug:slug>/bot/download/", BotDownloadView.as_view()),
    path("v1/models", openai.ModelsView.as_view()),
    path("v1/models/<path:model>", openai.ModelView.as_view()),
    path("v1/chat/completions", openai.CompletionsView.as_view()),
    re_path(r"^v1(?:/|$)", openai.UnknownRouteView.as_view()),
]
