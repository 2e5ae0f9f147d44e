from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from roleplay.models.characters import Character
from roleplay.models.members import Role
from roleplay.models.posts import Answer, Question

VISIBILITY_NAMES = {"public": _("Public"), "invite_only": _("Invite-only"), "paused": _("Paused")}


class Reason(models.TextChoices):
    ABUSE = "abuse", _("Abusive or offensive")
    SPAM = "spam", _("Spam")
    PRIVACY = "privacy", _("Personal information")
    OUT_OF_CHARACTER = "out_of_character", _("Out of character")
    OTHER = "other", _("Something else")


class Report(models.Model):
    """A fan's complaint about a question or about an answer."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    question = models.ForeignKey(Question, models.CASCADE, null=True, related_name="reports")
    answer = models.ForeignKey(Answer, models.CASCADE, null=True, related_name="reports")
    reason = models.CharField(max_length=16, choices=Reason)
    note = models.TextField(blank=True)
    is_open = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(fields=["character", "id"], condition=Q(is_open=True), name="report_open"),
        )
        constraints = tuple(
            models.UniqueConstraint(
                fields=[post, "reporter"], condition=Q(is_open=True), name=f"{post}_reported_once"
            )
            for post in ("question", "answer")
        )


class Deed(models.TextChoices):
    APPROVE = "approve", _("Approved")
    HIDE = "hide", _("Hid")
    RESTORE = "restore", _("Restored")
    DISMISS = "dismiss", _("Dismissed reports")
    PIN = "pin", _("Pinned")
    UNPIN = "unpin", _("Unpinned")
    BAN = "ban", _("Banned")
    UNBAN = "unban", _("Lifted a ban")
    ESTABLISH = "establish", _("Made established")
    DEMOTE = "demote", _("Made a newcomer again")
    ROLE = "role", _("Gave a role")
    REMOVE_MEMBER = "remove_member", _("Removed a member")
    INVITE = "invite", _("Made an invite link")
    REVOKE = "revoke", _("Revoked an invite link")
    VISIBILITY = "visibility", _("Changed who can enter")
    RULES = "rules", _("Changed the rules for newcomers")
    BLOCKED_WORDS = "blocked_words", _("Changed the blocked words")
    TERMS = "terms", _("Published terms")
    RESET_PASSWORD = "reset_password", _("Made a password reset link")


class LogEntry(models.Model):
    """Who did what. It refers to posts and people, so that deleting them leaves no copy here."""

    # Null for what an admin does to the whole site.
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, related_name="log", db_index=False
    )
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    deed = models.CharField(max_length=16, choices=Deed)
    fan = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    answer = models.ForeignKey(Answer, models.SET_NULL, null=True, related_name="+")
    detail = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["character", "id"], name="log_by_age"),)

    @property
    def detail_in_words(self) -> object:
        """Roles and visibilities are stored as their codes."""
        if self.deed == Deed.ROLE:
            return Role(self.detail).label
        return VISIBILITY_NAMES[self.detail] if self.deed == Deed.VISIBILITY else self.detail
