from django.urls import path

from roleplay.views import accounts, characters, feeds, likes, posts, ranking

urlpatterns = [
    path("", characters.home, name="home"),
    path("setup/<slug:token>/", accounts.first_admin, name="first_admin"),
    path("characters/new/", characters.new_character, name="new_character"),
    path("c/<slug:slug>/", feeds.character_page, name="character"),
    path("c/<slug:slug>/edit/", characters.edit_character, name="edit_character"),
    path("c/<slug:slug>/portrait/", characters.portrait, name="portrait"),
    path("c/<slug:slug>/ranking/", ranking.ranking_page, name="ranking"),
    path("c/<slug:slug>/q/<int:pk>/", posts.question_page, name="question"),
    path("c/<slug:slug>/a/<int:pk>/", posts.answer_page, name="answer"),
    path("c/<slug:slug>/a/<int:pk>/like/", likes.like, name="like"),
    path("c/<slug:slug>/a/<int:pk>/official/", posts.pin, name="pin"),
]
