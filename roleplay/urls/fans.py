from django.urls import include, path, re_path

from roleplay.views import (
    accounts,
    characters,
    feeds,
    likes,
    notifications,
    pictures,
    play,
    posts,
    profiles,
    ranking,
    search,
)

of_character = [
    path("", feeds.character_page, name="character"),
    path("about/", characters.about, name="about"),
    path("edit/", characters.edit_character, name="edit_character"),
    path("edit/portraits/", characters.edit_portraits, name="edit_portraits"),
    path("edit/questions/", characters.ready_questions_page, name="ready_questions"),
    path("portrait/", pictures.portrait, name="portrait"),
    path("preview.jpg", pictures.preview_picture, name="preview_picture"),
    path("ranking/", ranking.ranking_page, name="ranking"),
    path("search/", search.search_page, name="search"),
    path("similar/", search.similar, name="similar"),
    path("play/", play.play, name="play"),
    path("play/<int:pk>/", play.play_question, name="play_question"),
    path("match/", play.match, name="match"),
    path("match/judge/", play.judge, name="judge"),
    path("q/<int:pk>/", posts.question_page, name="question"),
    path("a/<int:pk>/", posts.answer_page, name="answer"),
    path("a/<int:pk>/like/", likes.like, name="like"),
    path("a/<int:pk>/official/", posts.pin, name="pin"),
]

urlpatterns = [
    path("", characters.home, name="home"),
    path("setup/<slug:token>/", accounts.first_admin, name="first_admin"),
    path("characters/new/", characters.new_character, name="new_character"),
    path("notifications/", notifications.notifications_page, name="notifications"),
    path("fans/<str:username>/", profiles.profile_page, name="profile"),
    re_path(r"^colours/(?P<digits>[0-9a-f]{6})\.css$", pictures.colours, name="colours"),
    path("c/<slug:slug>/", include(of_character)),
]
