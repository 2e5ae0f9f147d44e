from django.urls import include, path

from roleplay.views import accounts, members, moderation, own_posts

of_character = [
    path("posts/<slug:kind>/<int:pk>/edit/", own_posts.edit, name="edit_post"),
    path("posts/<slug:kind>/<int:pk>/delete/", own_posts.delete, name="delete_post"),
    path("posts/<slug:kind>/<int:pk>/report/", own_posts.report, name="report_post"),
    path("moderation/", moderation.queue_page, name="moderation"),
    path("moderation/fans/", moderation.fans_page, name="moderate_fans"),
    path("moderation/words/", moderation.blocked_words_page, name="blocked_words"),
    path("moderation/log/", moderation.log_page, name="moderation_log"),
    path("members/", members.members_page, name="members"),
    path("members/<int:pk>/remove/", members.remove_member, name="remove_member"),
    path("members/links/<int:pk>/revoke/", members.revoke_link, name="revoke_link"),
    path("terms/", members.terms_page, name="terms"),
    path("terms/<int:version>/", members.terms_page, name="terms_version"),
]

urlpatterns = [
    path("c/<slug:slug>/", include(of_character)),
    path("invite/<slug:token>/", members.invitation, name="invitation"),
    path("terms/", members.default_terms_page, name="default_terms"),
    path("accounts/", accounts.my_account, name="my_account"),
    path("accounts/delete/", accounts.delete_my_account, name="delete_my_account"),
    path("accounts/reset-links/", accounts.reset_passwords, name="reset_passwords"),
]
