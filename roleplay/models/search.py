from django.db import models

from roleplay.models.posts import Question, Revision


class SearchEntry(models.Model):
    """The search terms of a question or of an answer's revision. See `roleplay.term_index`."""

    question = models.OneToOneField(Question, models.CASCADE, null=True, related_name="+")
    revision = models.OneToOneField(Revision, models.CASCADE, null=True, related_name="+")
    # Separated by spaces.
    terms = models.TextField()
