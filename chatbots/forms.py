from django import forms
from django.utils.translation import gettext_lazy as _

from chatbots.engine.method_names import EXTRA_NETWORKS
from chatbots.models import GENERATOR, RANKER
from roleplay.forms import TextField
from roleplay.models.posts import EMOTION_CHOICES

EACH_EMOTION = "each"


class ChatForm(forms.Form):
    text = TextField(attrs={"placeholder": _("Say something"), "rows": 1, "data-enter-sends": True})
    # The conversation lives in the browser alone, which hands back the bot's last reply.
    previous = TextField(required=False)
    source = forms.ChoiceField(
        choices=[(RANKER, _("Fans' answers")), (GENERATOR, _("Generated"))],
        initial=RANKER,
        required=False,
    )
    emotion = forms.ChoiceField(
        choices=[("", _("Any feeling")), *EMOTION_CHOICES, (EACH_EMOTION, _("One for each"))],
        required=False,
    )


class NetworksForm(forms.Form):
    networks = forms.MultipleChoiceField(
        choices=[(name, name) for name in EXTRA_NETWORKS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
