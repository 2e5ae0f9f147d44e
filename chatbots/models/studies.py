import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from roleplay.models import Character, Question, Release, Revision


def new_secret() -> str:
    return secrets.token_hex(16)


def new_code() -> str:
    return secrets.token_hex(8)


class StudyProtocol(models.TextChoices):
    LIKERT = "2018", _("2018: naturalness and character-ness")
    GRADED = "2019", _("2019: graded top tens")


class Study(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="studies")
    release = models.ForeignKey(Release, models.CASCADE, related_name="studies")
    # Raters never see it, so it may name the systems.
    name = models.CharField(max_length=80)
    protocol = models.CharField(max_length=4, choices=StudyProtocol)
    instructions = models.TextField(blank=True)
    seed = models.PositiveIntegerField(default=0)
    # The generators'.
    preset = models.CharField(max_length=10)
    # Null until the methods have been trained and have replied.
    prepared_at = models.DateTimeField(null=True)
    trained_pairs = models.PositiveIntegerField(default=0)
    # Why they could not.
    error = models.TextField(blank=True)
    is_closed = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.character.slug, self.pk])

    @property
    def is_graded(self) -> bool:
        return self.protocol == StudyProtocol.GRADED

    @property
    def is_open(self) -> bool:
        return bool(self.prepared_at) and not self.is_closed


class StudyTopic(models.Model):
    """A sampled test question."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="topics")
    number = models.PositiveSmallIntegerField()
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")


class SystemKind(models.IntegerChoices):
    """In the order of the papers' tables."""

    RANKER = 1
    GENERATOR = 2
    OUTSIDE_GENERATOR = 3
    OUTSIDE = 4
    RERANKER = 5
    GOLD = 6


class StudySystem(models.Model):
    study = models.ForeignKey(Study, models.CASCADE, related_name="systems")
    kind = models.PositiveSmallIntegerField(choices=SystemKind)
    name = models.CharField(max_length=40)
    # Blank for GOLD and outside systems.
    method = models.CharField(max_length=20, blank=True)
    diversity = models.FloatField(null=True)

    class Meta:
        ordering = ("kind", "pk")
        constraints = (models.UniqueConstraint(fields=["study", "name"], name="system_named_once"),)

    @property
    def is_outside(self) -> bool:
        return self.kind in (SystemKind.OUTSIDE, SystemKind.OUTSIDE_GENERATOR)

    @property
    def writes(self) -> bool:
        return self.kind in (SystemKind.GENERATOR, SystemKind.OUTSIDE_GENERATOR)


class ItemKind(models.TextChoices):
    # To its topic, by one system or by several.
    REPLY = "reply"
    # These two have their emotion labelled: a topic's question, and an answer of the test split.
    QUESTION = "question"
    ANSWER = "answer"


class StudyItem(models.Model):
    """A text that each rater judges once."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="items")
    kind = models.CharField(max_length=8, choices=ItemKind, default=ItemKind.REPLY)
    # Its name in raters' browsers. The primary key would tell which system came first.
    code = models.CharField(max_length=16, default=new_code)
    topic = models.ForeignKey(StudyTopic, models.CASCADE, null=True, related_name="items")
    # The fan's answer that it is, or that it echoes. It is shown only while that answer stands.
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")
    # Blank when the words are the revision's or the question's.
    text = models.TextField(blank=True)
    predicted_emotion = models.CharField(max_length=10, blank=True)


class StudyOutput(models.Model):
    system = models.ForeignKey(StudySystem, models.CASCADE, related_name="outputs")
    item = models.ForeignKey(StudyItem, models.CASCADE, related_name="outputs")
    rank = models.PositiveSmallIntegerField()


class RaterLink(models.Model):
    """Lets people rate one study, and nothing else. Revoking deletes the row."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="links")
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    note = models.CharField(max_length=80, blank=True)

    def get_absolute_url(self) -> str:
        return reverse("join_study", args=[self.token])


class Knowledge(models.TextChoices):
    """The 2018 paper's High is the first, and its Low is the rest."""

    WELL = "well", _("Very well")
    SOMEWHAT = "somewhat", _("Somewhat")
    HARDLY = "hardly", _("Hardly at all")


class Rater(models.Model):
    """Has no tie to an account, even for someone who is signed in."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="raters")
    # Null once revoked, which locks the rater out and keeps their ratings.
    link = models.ForeignKey(RaterLink, models.SET_NULL, null=True, related_name="raters")
    number = models.PositiveIntegerField()
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    # Decides the order of their questions and answers, and never leaves the server.
    shuffle = models.CharField(max_length=32, default=new_secret)
    knowledge = models.CharField(max_length=8, choices=Knowledge)
    is_excluded = models.BooleanField(default=False)

    def get_absolute_url(self) -> str:
        return reverse("rate", args=[self.token])

    @property
    def pseudonym(self) -> str:
        return f"R{self.number:03}"


class Criterion(models.TextChoices):
    # From 1 to 5.
    NATURALNESS = "naturalness"
    CHARACTERNESS = "characterness"
    # 0, 1 or 2, for L0 to L2.
    GRADE = "grade"
    # A place in EMOTIONS.
    EMOTION = "emotion"


class Rating(models.Model):
    rater = models.ForeignKey(Rater, models.CASCADE, related_name="ratings", db_index=False)
    item = models.ForeignKey(StudyItem, models.CASCADE, related_name="ratings")
    criterion = models.CharField(max_length=13, choices=Criterion)
    value = models.PositiveSmallIntegerField()
    rated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["rater", "item", "criterion"], name="rated_once"),
        )
