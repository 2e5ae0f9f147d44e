from django.urls import include, path

from chatbots.api import replies, versions

of_character = [
    path("reply/", replies.ReplyView.as_view()),
    path("bot/", versions.BotView.as_view()),
    path("bot/train/", versions.TrainView.as_view()),
    path("bot/resume/", versions.ResumeView.as_view()),
    path("bot/versions/<int:number>/roll-back/", versions.RollBackView.as_view()),
]

urlpatterns = [path("characters/<slug:slug>/", include(of_character))]
