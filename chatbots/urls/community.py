from django.urls import include, path

from chatbots.views import rounds, survey
from chatbots.views.dashboard import page

of_character = [
    path("dashboard/", page.dashboard_page, name="dashboard"),
    path("dashboard/recount/", page.recount, name="recount_dashboard"),
    path("dashboard/<slug:name>.csv", page.download, name="dashboard_csv"),
    path("survey/", survey.survey_page, name="survey"),
    path("survey/decline/", survey.decline, name="decline_survey"),
    path("fan-or-bot/", rounds.game_page, name="fan_or_bot"),
    path("fan-or-bot/<uuid:pk>/", rounds.round_page, name="fan_or_bot_round"),
]

urlpatterns = [path("c/<slug:slug>/", include(of_character))]
