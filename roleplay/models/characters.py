from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from roleplay.text.languages import LANGUAGES

LANGUAGE_NAMES = {"ja": _("Japanese"), "en": _("English"), "zh": _("Chinese")}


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
    description = models.TextField(_("description"), blank=True)
    portrait = models.FileField(upload_to="portraits", blank=True)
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
    def portrait_url(self) -> str | None:
        if not self.portrait:
            return None
        # The file's name changes with each upload, which lets browsers cache it.
        return reverse("portrait", args=[self.slug], query={"v": str(self.portrait.name)})
