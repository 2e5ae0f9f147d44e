from roleplay.models.accounts import AdminInvitation, User
from roleplay.models.characters import Character, Visibility
from roleplay.models.contributors import Contributor
from roleplay.models.imports import Import
from roleplay.models.jobs import Job, JobState
from roleplay.models.likes import Like
from roleplay.models.members import Membership, Role
from roleplay.models.posts import Answer, Origin, Question, Revision, Status

__all__ = [
    "AdminInvitation",
    "Answer",
    "Character",
    "Contributor",
    "Import",
    "Job",
    "JobState",
    "Like",
    "Membership",
    "Origin",
    "Question",
    "Revision",
    "Role",
    "Status",
    "User",
    "Visibility",
]
