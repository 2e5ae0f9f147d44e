from django.urls import include, path

from chatbots.views import chat, emotions, versions

of_character = [
    path("chat/", chat.chat_page, name="chat"),
    path("chat/training/", chat.training_banner, name="training_banner"),
    path("bot/", versions.bot_page, name="bot"),
    path("bot/train/", versions.train, name="train"),
    path("bot/networks/", versions.set_networks, name="networks"),
    path("emotions/", emotions.emotions_page, name="emotions"),
    path("bot/resume/", versions.resume, name="resume"),
    path("bot/versions/<int:number>/roll-back/", versions.use_version, name="roll_back"),
]

urlpatterns = [path("c/<slug:slug>/", include(of_character))]
