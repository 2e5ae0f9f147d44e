"""The options of an export, read the same way for pages, the API and the command."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from roleplay.exchange.cells import MAX_LIKES
from roleplay.exchange.rows import AUTHOR, EXTENDED, LABELLER
from roleplay.exchange.selection import Selection
from roleplay.exchange.trl_file import DEFAULT_MARGIN
from roleplay.exchange.writing import FORMATS
from roleplay.models import Origin
from roleplay.models.posts import EMOTION_CHOICES

ORIGIN_NAMES = {
    Origin.FAN.value: _("Posted by fans"),
    Origin.IMPORT.value: _("Imported"),
    Origin.DEMO.value: _("Demo"),
    EXTENDED: _("Extended pairs"),
}


def count_field(label: Any, least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=MAX_LIKES, required=False, **options
    )


def day_field(label: Any) -> forms.DateField:
    # Django's own would also read 01/02/2024, by the visitor's language.
    widget = forms.DateInput({"type": "date"})
    return forms.DateField(label=label, input_formats=["%Y-%m-%d"], required=False, widget=widget)


def choices_field(label: Any, choices: Any) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, required=False, widget=widget)


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"),
        choices={name: format.label for name, format in FORMATS.items()},
        required=False,
        initial="csv",
        widget=forms.RadioSelect,
    )
    min_likes = count_field(_("Fewest likes"))
    max_likes = count_field(_("Most likes"))
    since = day_field(_("First day (UTC)"))
    until = day_field(_("Last day (UTC)"))
    emotion = choices_field(_("Only these emotions"), EMOTION_CHOICES)
    emotion_by = forms.ChoiceField(
        label=_("Emotion given by"),
        choices={"": _("Anyone or nobody"), AUTHOR: _("The author"), LABELLER: _("The labeller")},
        required=False,
    )
    origin = choices_field(_("Only these origins"), ORIGIN_NAMES)
    approved_only = forms.BooleanField(label=_("Only answers that the bot may say"), required=False)
    margin = count_field(
        _("For TRL: likes by which the chosen answer must lead"), 1, initial=DEFAULT_MARGIN
    )

    def clean(self) -> None:
        given = self.cleaned_data
        for low, high in (("min_likes", "max_likes"), ("since", "until")):
            if None not in (given.get(low), given.get(high)) and given[low] > given[high]:
                self.add_error(high, _("The range ends before it starts."))

    def options(self) -> tuple[str, Selection]:
        """The format's name and the selection. Raises ValidationError."""
        if self.errors:
            raise ValidationError(self.errors.as_data())
        given = {name: value for name, value in self.cleaned_data.items() if value is not None}
        return given.pop("format") or "jsonl", Selection(**given)
