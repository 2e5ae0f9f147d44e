from django.urls import include, path

urlpatterns = [
    path("", include("chatbots.urls.bot")),
    path("", include("chatbots.urls.community")),
    path("", include("chatbots.urls.tools")),
    path("", include("chatbots.studies.urls")),
]
