from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A fan. A superuser is an admin of the whole site."""


class AdminInvitation(models.Model):
    """The secret of the link that creates the first admin. Using it deletes the row."""

    token = models.CharField(max_length=64)
