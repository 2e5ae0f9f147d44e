"""Forms parse. The actions validate, and `refusals_shown_in` brings their messages back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from roleplay.models.characters import LANGUAGE_NAMES
from roleplay.models.posts import EMOTION_CHOICES
from roleplay.validation import MAX_TEXT_LENGTH, validate_text


@contextmanager
def refusals_shown_in(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        form.add_error(None, error)


class TextField(forms.Field):
    """Text as typed. It has no `maxlength`, with which browsers silently cut what is pasted."""

    def __init__(
        self, *, limit: int = MAX_TEXT_LENGTH, attrs: dict[str, Any] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(widget=forms.Textarea({"rows": 2, **(attrs or {})}), **kwargs)
        self.limit = limit

    def to_python(self, value: Any) -> str:
        # Browsers send every line break as CRLF.
        return str(value or "").replace("\r\n", "\n")

    def validate(self, value: str) -> None:
        validate_text(value, self.limit, required=self.required)


class QuestionForm(forms.Form):
    text = TextField(
        attrs={"placeholder": _("What would you like to ask?"), "data-enter-sends": True}
    )


class AnswerForm(forms.Form):
    text = TextField(attrs={"placeholder": _("What would they say?"), "rows": 3})
    emotion = forms.ChoiceField(
        label=_("Feeling (optional)"),
        choices=EMOTION_CHOICES,
        required=False,
        widget=forms.RadioSelect,
    )


class CharacterForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    language = forms.ChoiceField(label=_("Language"), choices=LANGUAGE_NAMES)
    description = TextField(
        label=_("Description"),
        required=False,
        help_text=_("Personality and way of speaking. Fans read this before they answer."),
        attrs={"rows": 5},
    )
    portrait = forms.FileField(
        label=_("Portrait"),
        required=False,
        help_text=_("JPEG, PNG, WebP or GIF. It is cropped to a square."),
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"}),
    )
    unsure_reply = TextField(
        label=_("Reply when unsure"),
        required=False,
        help_text=_("What the bot says when it has no good answer. Leave blank for the default."),
    )


class NewCharacterForm(CharacterForm):
    slug = forms.SlugField(
        label=_("Address"),
        help_text=_("Letters, digits and hyphens for the page's URL. It cannot be changed later."),
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    field_order = ("name", "slug")
