"""The forms of moderation, members and accounts. As in `forms`, the actions validate."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.forms import SignupForm
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from roleplay.actions.moderation import POST_ACTIONS
from roleplay.actions.reports import MAX_NOTE_LENGTH
from roleplay.actions.rules import LONGEST_BLOCKED_WORD, MOST_BLOCKED_WORDS
from roleplay.actions.terms import MAX_LICENCE_LENGTH, MAX_TERMS_LENGTH
from roleplay.forms import TextField
from roleplay.models import Reason, Role, User, Visibility
from roleplay.queries.accounts import user_named

VISIBILITIES = {
    Visibility.PUBLIC.value: _("Public: anyone can read and take part"),
    Visibility.INVITE_ONLY.value: _("Invite-only: hidden from everyone but members"),
    Visibility.PAUSED.value: _("Paused: the same readers, but no posts or likes"),
}


def as_id(text: str) -> int:
    """0, which nothing has, for what cannot be an id."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0


class IdsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[int]:
        return [as_id(text) for text in value or ()]


class UserField(forms.CharField):
    widget = forms.TextInput({"autocapitalize": "none", "autocomplete": "off"})

    def clean(self, value: Any) -> User:
        return user_named(super().clean(value))


class BulkForm(forms.Form):
    action = forms.ChoiceField(choices=[(name, name) for name in POST_ACTIONS])
    question = IdsField(required=False)
    answer = IdsField(required=False)
    revision = IdsField(required=False)


class ReportForm(forms.Form):
    reason = forms.ChoiceField(label=_("What is wrong?"), choices=Reason, widget=forms.RadioSelect)
    note = TextField(label=_("Details (optional)"), required=False, limit=MAX_NOTE_LENGTH)


class BlockedWordsForm(forms.Form):
    words = TextField(
        label=_("Blocked words, one a line"),
        required=False,
        limit=MOST_BLOCKED_WORDS * (LONGEST_BLOCKED_WORD + 1),
        help_text=_(
            "Posts that contain one are refused, and the bot never says one. Width, kana and case "
            "make no difference. Latin letters match whole words: write spam* to match spammer too."
        ),
        attrs={"rows": 10},
    )


class VisibilityForm(forms.Form):
    visibility = forms.ChoiceField(
        label=_("Who can enter"), choices=VISIBILITIES, widget=forms.RadioSelect
    )


class InviteForm(forms.Form):
    note = forms.CharField(label=_("Who is the link for? (optional)"), required=False)


class RoleForm(forms.Form):
    username = UserField(label=_("User name"))
    role = forms.ChoiceField(
        label=_("Role"),
        choices=Role,
        initial=Role.MODERATOR,
        help_text=_(
            "Moderators review posts and ban. Researchers use the data and run studies. "
            "Owners do both, and change the settings."
        ),
    )


class NewcomerForm(forms.Form):
    newcomers_wait = forms.BooleanField(
        label=_("Newcomers' answers wait for approval before the bot says them to others"),
        required=False,
    )
    likes_to_approve = forms.IntegerField(
        label=_("Likes from established fans that approve an answer"), min_value=1, max_value=100
    )
    answers_to_establish = forms.IntegerField(
        label=_("Approved answers that make a fan established"), min_value=1, max_value=100
    )


class TermsForm(forms.Form):
    text = TextField(label=_("Contribution terms"), limit=MAX_TERMS_LENGTH, attrs={"rows": 8})
    licence = forms.CharField(
        label=_("Licence of the posts"),
        max_length=MAX_LICENCE_LENGTH,
        help_text=_("Saving makes a new version, which fans accept with their next post."),
    )


class SignUpForm(SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs |= {"autofocus": True, "autocapitalize": "none"}


class ResetLinkForm(forms.Form):
    username = UserField(label=_("User name"))


class DeleteAccountForm(forms.Form):
    posts = forms.ChoiceField(
        label=_("Your questions and answers"),
        choices={"keep": _("Keep them, without my name"), "erase": _("Erase them")},
        widget=forms.RadioSelect,
    )
    proof = forms.CharField(label=_("Your password"), widget=forms.PasswordInput, strip=False)

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user
        if not user.has_usable_password():
            self.fields["proof"] = forms.CharField(label=_("Your user name"))

    def clean_proof(self) -> None:
        user, proof = self.user, self.cleaned_data["proof"]
        if user.has_usable_password():
            is_right = get_adapter().reauthenticate(user, proof)
        else:
            is_right = proof == user.username
        if not is_right:
            raise forms.ValidationError(_("That is not right."))
