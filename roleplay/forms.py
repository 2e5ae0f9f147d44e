"""Forms parse. The actions validate, and `refusals_shown_in` brings their messages back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from roleplay.models.characters import DEFAULT_COLOUR, LANGUAGE_NAMES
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


class PictureField(forms.FileField):
    def __init__(self, **kwargs: Any) -> None:
        widget = forms.FileInput({"accept": "image/jpeg,image/png,image/webp,image/gif"})
        super().__init__(required=False, widget=widget, **kwargs)


class PostForm(forms.Form):
    # The version of the contribution terms that the page showed.
    terms = forms.CharField(required=False, empty_value=None, max_length=10)


class QuestionForm(PostForm):
    text = TextField(
        attrs={
            "id": "question-text",
            "placeholder": _("Ask anything"),
            "data-enter-sends": True,
        }
    )


class AnswerForm(PostForm):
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
    colour = forms.CharField(
        label=_("Colour"),
        required=False,
        empty_value=DEFAULT_COLOUR,
        initial=DEFAULT_COLOUR,
        help_text=_("The pages take on this colour, adjusted so that text stays easy to read."),
        widget=forms.ColorInput,
    )
    portrait = PictureField(
        label=_("Portrait"), help_text=_("JPEG, PNG, WebP or GIF. It is cropped to a square.")
    )
    description = TextField(
        label=_("Profile"),
        required=False,
        help_text=_("Who the character is. Fans see this and the next two while they answer."),
        attrs={"rows": 5},
    )
    way_of_speaking = TextField(
        label=_("Way of speaking"),
        required=False,
        help_text=_("Pronouns, sentence endings and catchphrases."),
    )
    relations = TextField(
        label=_("Relations"), required=False, help_text=_("Family, friends and rivals.")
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
    with_questions = forms.BooleanField(
        label=_("Start with 200 ready questions"),
        required=False,
        initial=True,
        help_text=_("Model-written, in the character's language, so fans can play at once."),
    )
    field_order = ("name", "slug", "language", "with_questions")


class EmotionPortraitsForm(forms.Form):
    remove = forms.MultipleChoiceField(choices=EMOTION_CHOICES, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {emotion: PictureField(label=name) for emotion, name in EMOTION_CHOICES}

    def faces(self) -> list[forms.BoundField]:
        return [self[emotion] for emotion, _name in EMOTION_CHOICES]

    def changes(self) -> dict[str, Any]:
        uploads = {face.name: self.cleaned_data[face.name] for face in self.faces() if face.data}
        return dict.fromkeys(self.cleaned_data["remove"]) | uploads


class QuestionListForm(forms.Form):
    lines = TextField(
        label=_("Questions, one a line"),
        limit=200_000,
        help_text=_("Up to 500 at once. Questions that are here already are left out."),
        attrs={"rows": 8},
    )
