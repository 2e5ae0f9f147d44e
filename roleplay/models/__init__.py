from roleplay.models.accounts import AdminInvitation, User
from roleplay.models.characters import Character, Visibility
from roleplay.models.contributors import Contributor
from roleplay.models.demo import DemoLoading
from roleplay.models.imports import Import, Upload, UploadState
from roleplay.models.jobs import Job, JobState
from roleplay.models.likes import Like
from roleplay.models.members import InviteLink, Membership, Role
from roleplay.models.moderation import Deed, LogEntry, Reason, Report
from roleplay.models.notifications import Asker, News, Notification
from roleplay.models.play import Sighting
from roleplay.models.posts import Answer, Origin, Question, Revision, Status
from roleplay.models.releases import Release, ReleasedPair
from roleplay.models.rules import Rules
from roleplay.models.search import SearchEntry
from roleplay.models.standings import Standing
from roleplay.models.terms import Acceptance, Terms

__all__ = [
    "Acceptance",
    "AdminInvitation",
    "Answer",
    "Asker",
    "Character",
    "Contributor",
    "Deed",
    "DemoLoading",
    "Import",
    "InviteLink",
    "Job",
    "JobState",
    "Like",
    "LogEntry",
    "Membership",
    "News",
    "Notification",
    "Origin",
    "Question",
    "Reason",
    "Release",
    "ReleasedPair",
    "Report",
    "Revision",
    "Role",
    "Rules",
    "SearchEntry",
    "Sighting",
    "Standing",
    "Status",
    "Terms",
    "Upload",
    "UploadState",
    "User",
    "Visibility",
]
