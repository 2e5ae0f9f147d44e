"""Who may enter each route. `test_access.py` fails for a route that is not here.

A route is its pattern without converters. Give it a `Who`, or one for each method. If it has a new
parameter, add a value for it to `parameters` in `test_access.py`.
"""

from typing import NamedTuple

# "member" came by an invite link and wrote the posts. "fan" and "banned" are not members.
OUTSIDERS = {"guest", "fan", "banned"}
ROLES = OUTSIDERS | {"member", "researcher", "moderator", "owner", "admin"}


class Who(NamedTuple):
    roles: set[str]
    while_paused: bool = True


ANYONE = Who(ROLES)
NOBODY = Who(set())
SIGNED_IN = Who(ROLES - {"guest"})
UNBANNED = Who(ROLES - {"guest", "banned"})
POSTERS = Who(UNBANNED.roles, while_paused=False)
LIKERS = Who(POSTERS.roles - {"member"}, while_paused=False)
AUTHOR = Who({"member"})
EDITOR = Who({"member"}, while_paused=False)
ADMINS = Who({"admin"})
OWNERS = Who({"owner", "admin"})
MODERATORS = Who(OWNERS.roles | {"moderator"})
RESEARCHERS = Who(OWNERS.roles | {"researcher"})
STAFF = Who(MODERATORS.roles | RESEARCHERS.roles)
READ_OR_POST = {"GET": ANYONE, "POST": POSTERS}

# Under /c/<slug>/. Outsiders never enter these while the character is invite-only.
PAGES = {
    "": READ_OR_POST,
    "about/": ANYONE,
    "portrait/": ANYONE,
    "preview.jpg": ANYONE,
    "ranking/": ANYONE,
    "search/": ANYONE,
    "similar/": ANYONE,
    "terms/": ANYONE,
    "terms/<version>/": ANYONE,
    "play/": ANYONE,
    "play/<pk>/": READ_OR_POST,
    "match/": ANYONE,
    "match/judge/": POSTERS,
    "q/<pk>/": READ_OR_POST,
    "a/<pk>/": READ_OR_POST,
    "a/<pk>/like/": LIKERS,
    "a/<pk>/official/": OWNERS,
    "posts/<kind>/<pk>/edit/": EDITOR,
    "posts/<kind>/<pk>/delete/": AUTHOR,
    "posts/<kind>/<pk>/report/": UNBANNED,
    "edit/": OWNERS,
    "edit/portraits/": OWNERS,
    "edit/questions/": OWNERS,
    "moderation/": MODERATORS,
    "moderation/fans/": MODERATORS,
    "moderation/words/": MODERATORS,
    "moderation/log/": MODERATORS,
    "members/": OWNERS,
    "members/<pk>/remove/": OWNERS,
    "members/links/<pk>/revoke/": OWNERS,
    "chat/": ANYONE,
    "chat/training/": ANYONE,
    "fan-or-bot/": ANYONE,
    "fan-or-bot/<pk>/": ANYONE,
    "survey/": SIGNED_IN,
    "survey/decline/": SIGNED_IN,
    "dashboard/": STAFF,
    "dashboard/recount/": STAFF,
    "dashboard/<name>.csv": STAFF,
    "bot/": OWNERS,
    "bot/train/": OWNERS,
    "bot/networks/": OWNERS,
    "bot/resume/": OWNERS,
    "bot/versions/<number>/roll-back/": OWNERS,
    "bot/download/": RESEARCHERS,
    "emotions/": RESEARCHERS,
    "api/": RESEARCHERS,
    "api/keys/<id>/revoke/": RESEARCHERS,
    "data/": RESEARCHERS,
    "data/export/": RESEARCHERS,
    "data/import/": OWNERS,
    "data/import/status/": OWNERS,
    "data/import/<pk>/": OWNERS,
    "data/releases/": RESEARCHERS,
    "data/releases/<number>/": RESEARCHERS,
    "studies/": RESEARCHERS,
    "studies/new/<protocol>/": RESEARCHERS,
    "studies/<pk>/": RESEARCHERS,
    "studies/<pk>/prepare/": RESEARCHERS,
    "studies/<pk>/close/": RESEARCHERS,
    "studies/<pk>/delete/": RESEARCHERS,
    "studies/<pk>/systems/": RESEARCHERS,
    "studies/<pk>/systems/<system>/remove/": RESEARCHERS,
    "studies/<pk>/links/": RESEARCHERS,
    "studies/<pk>/links/<link>/revoke/": RESEARCHERS,
    "studies/<pk>/raters/<number>/exclude/": RESEARCHERS,
    "studies/<pk>/results/": RESEARCHERS,
    "studies/<pk>/answers/": RESEARCHERS,
    "studies/<pk>/tables/<name>.<suffix>": RESEARCHERS,
    "studies/<pk>/questions.csv": RESEARCHERS,
    "studies/<pk>/raw-ratings.csv": RESEARCHERS,
    "studies/<pk>/ntcir.zip": RESEARCHERS,
}

# Under /api/v1/characters/<slug>/, likewise.
API = {
    "": {"GET": ANYONE, "PATCH": OWNERS},
    "questions/": READ_OR_POST,
    "questions/<id>/": {"GET": ANYONE, "PATCH": EDITOR, "DELETE": AUTHOR},
    "questions/<id>/answers/": READ_OR_POST,
    "questions/<id>/report/": UNBANNED,
    "answers/": ANYONE,
    "answers/<id>/": {"GET": ANYONE, "PATCH": EDITOR, "DELETE": AUTHOR},
    "answers/<id>/like/": {"PUT": LIKERS, "DELETE": POSTERS},
    "answers/<id>/official/": OWNERS,
    "answers/<id>/report/": UNBANNED,
    "terms/": ANYONE,
    "ranking/": ANYONE,
    "reply/": ANYONE,
    "moderation/posts/": MODERATORS,
    "moderation/fans/": MODERATORS,
    "moderation/blocked-words/": MODERATORS,
    "moderation/log/": MODERATORS,
    "bot/": OWNERS,
    "bot/train/": OWNERS,
    "bot/resume/": OWNERS,
    "bot/versions/<number>/roll-back/": OWNERS,
    "bot/download/": RESEARCHERS,
    "export/": RESEARCHERS,
    "releases/": RESEARCHERS,
    "releases/<number>/download/": RESEARCHERS,
}

# Whoever has one of these addresses was given it, and may learn the character's name.
SECRET_LINKS = {
    "invite/<token>/": {"GET": Who(ROLES - {"banned"}), "POST": UNBANNED},
    "rate/join/<token>/": ANYONE,
    "rate/<token>/": ANYONE,
}

SITE = {
    "": ANYONE,
    "terms/": ANYONE,
    "healthz": ANYONE,
    "i18n/setlang/": ANYONE,
    "colours/<digits>.css": ANYONE,
    "fans/<username>/": ANYONE,
    "notifications/": SIGNED_IN,
    "characters/new/": ADMINS,
    # Once there is an admin.
    "setup/<token>/": NOBODY,
    "api/docs/": ANYONE,
    "api/v1/": ANYONE,
    "api/v1/schema/": ANYONE,
    "api/v1/token/": ANYONE,
    "api/v1/characters/": {"GET": ANYONE, "POST": ADMINS},
    # Each role brings an API key of its own.
    "v1/models": RESEARCHERS,
    "v1/models/<model>": RESEARCHERS,
    "v1/chat/completions": RESEARCHERS,
    "v1(?:/|)": NOBODY,
    "accounts/": SIGNED_IN,
    "accounts/data/": SIGNED_IN,
    "accounts/delete/": SIGNED_IN,
    "accounts/reset-links/": ADMINS,
    "accounts/signup/": ANYONE,
    "accounts/login/": ANYONE,
    # Unused: it only sends those who are signed in home.
    "accounts/login/code/confirm/": SIGNED_IN,
    "accounts/logout/": ANYONE,
    "accounts/inactive/": ANYONE,
    "accounts/reauthenticate/": SIGNED_IN,
    "accounts/reauthenticate/code/": SIGNED_IN,
    "accounts/reauthenticate/code/confirm/": SIGNED_IN,
    "accounts/email/": SIGNED_IN,
    "accounts/confirm-email/": ANYONE,
    "accounts/confirm-email/<key>/": {"GET": ANYONE, "POST": NOBODY},
    "accounts/password/change/": SIGNED_IN,
    "accounts/password/set/": SIGNED_IN,
    "accounts/password/reset/": ANYONE,
    "accounts/password/reset/done/": ANYONE,
    "accounts/password/reset/key/<uidb36>-<key>/": ANYONE,
    "accounts/password/reset/key/done/": ANYONE,
    "accounts/3rdparty/": SIGNED_IN,
    "accounts/3rdparty/login/cancelled/": ANYONE,
    "accounts/3rdparty/login/error/": NOBODY,
    "accounts/3rdparty/signup/": NOBODY,
    # allauth's redirects to the four above.
    "accounts/social/connections/": ANYONE,
    "accounts/social/login/cancelled/": ANYONE,
    "accounts/social/login/error/": ANYONE,
    "accounts/social/signup/": ANYONE,
    # Until an admin configures the provider.
    "accounts/google/login/token/": NOBODY,
    **{
        f"accounts/{provider}/login/{step}": NOBODY
        for provider in ("twitter_oauth2", "google", "discord", "line")
        for step in ("", "callback/")
    },
}

OF_CHARACTER = {f"c/<slug>/{route}": who for route, who in PAGES.items()} | {
    f"api/v1/characters/<slug>/{route}": who for route, who in API.items()
}
ROUTES = OF_CHARACTER | SECRET_LINKS | SITE
