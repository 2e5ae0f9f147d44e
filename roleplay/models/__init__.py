from roleplay.models.accounts import AdminInvitation, User
from roleplay.models.characters import Character, Visibility
from roleplay.models.contributors import Contributor
from roleplay.models.imports import Import
from roleplay.models.jobs import Job, JobState
from roleplay.models.likes import Like
from roleplay.models.members import Membership, Role
from roleplay.models.notifications import Asker, News, Notification
from roleplay.models.play import Sighting
from roleplay.models.posts import Answer, Origin, Question, Revision, Status
from roleplay.models.search import SearchEntry
from roleplay.models.standings import Standing

__all__ = [
    "AdminInvitation",
    "Answer",
    "Asker",
    "Character",
    "Contributor",
    "Import",
    "Job",
    "JobState",
    "Like",
    "Membership",
    "News",
    "Notification",
    "Origin",
    "Question",
    "Revision",
    "Role",
    "SearchEntry",
    "Sighting",
    "Standing",
    "Status",
    "User",
    "Visibility",
]
