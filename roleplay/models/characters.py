from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from roleplay.text.languages import LANGUAGES

LANGUAGE_NAMES = {"ja": _("Japanese"), "en": _("English"), "zh": _("Chinese")}
DEFAULT_COLOUR = "#c72a5d"


class Visibility(models.TextChoices):
    PUBLIC = "public"
    INVITE_ONLY = "invite_only"
    PAUSED = "paused"


class Character(models.Model):
    slug = models.SlugField(_("address"), unique=True)
    name = models.CharField(_("name"), max_length=80)
    language = models.CharField(
        _("language"),
        max_length=2,
        choices=[(code, LANGUAGE_NAMES[code]) for code in LANGUAGES],
        default="ja",
    )
    # These three are the canon sheet.
    description = models.TextField(_("description"), blank=True)
    way_of_speaking = models.TextField(blank=True)
    relations = models.TextField(blank=True)
    colour = models.CharField(
        max_length=7,
        default=DEFAULT_COLOUR,
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour as #rrggbb."))],
    )
    portrait = models.FileField(upload_to="portraits", blank=True)
    # File names by emotion. Kept here, so that showing a face costs no query.
    emotion_portraits = models.JSONField(default=dict, blank=True)
    # Blank means the bot's default words.
    unsure_reply = models.TextField(blank=True)
    visibility = models.CharField(max_length=16, choices=Visibility, default=Visibility.PUBLIC)
    # Raised in the same transaction as anything that alters the training data.
    changes = models.PositiveBigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.slug])

    @property
    def is_paused(self) -> bool:
        return self.visibility == Visibility.PAUSED

    @property
    def is_invite_only(self) -> bool:
        return self.visibility == Visibility.INVITE_ONLY

    @property
    def has_canon(self) -> bool:
        return bool(self.description or self.way_of_speaking or self.relations)

    @property
    def palette(self) -> str:
        """The colour as it is written in addresses and class names."""
        return self.colour.removeprefix("#").lower()

    @property
    def portrait_url(self) -> str | None:
        return self.portrait_url_for("")

    def portrait_file(self, emotion: str) -> str | None:
        """The name of this emotion's picture, or else of the usual one."""
        faces = self.emotion_portraits
        name: str | None = faces.get(emotion) or self.portrait.name or faces.get("neutrality")
        return name

    def portrait_url_for(self, emotion: str) -> str | None:
        if not (name := self.portrait_file(emotion)):
            return None
        face = {"emotion": emotion} if emotion in self.emotion_portraits else {}
        # The file's name changes with each upload, which lets browsers cache it.
        return reverse("portrait", args=[self.slug], query={**face, "v": name})
