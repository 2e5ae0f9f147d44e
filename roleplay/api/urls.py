from django.urls import include, path

from roleplay.api import accounts, characters, likes, moderation, posts, ranking, reports, terms

of_character = [
    path("", characters.CharacterDetail.as_view()),
    path("questions/", posts.QuestionList.as_view()),
    path("questions/<int:id>/", posts.QuestionDetail.as_view()),
    path("questions/<int:id>/answers/", posts.QuestionAnswers.as_view()),
    path("answers/", posts.AnswerList.as_view()),
    path("answers/<int:id>/", posts.AnswerDetail.as_view()),
    path("answers/<int:id>/like/", likes.LikeView.as_view()),
    path("answers/<int:id>/official/", posts.OfficialView.as_view()),
    path("questions/<int:id>/report/", reports.ReportView.as_view(kind="question")),
    path("answers/<int:id>/report/", reports.ReportView.as_view(kind="answer")),
    path("terms/", terms.TermsView.as_view()),
    path("moderation/posts/", moderation.QueueView.as_view()),
    path("moderation/fans/", moderation.FanActionView.as_view()),
    path("moderation/blocked-words/", moderation.BlockedWordsView.as_view()),
    path("moderation/log/", moderation.LogView.as_view()),
    path("ranking/", ranking.RankingView.as_view()),
]

urlpatterns = [
    path("token/", accounts.TokenView.as_view()),
    path("characters/", characters.CharacterList.as_view()),
    path("characters/<slug:slug>/", include(of_character)),
]
