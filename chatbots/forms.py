from django import forms
from django.utils.translation import gettext_lazy as _

from roleplay.forms import TextField


class ChatForm(forms.Form):
    text = TextField(attrs={"placeholder": _("Say something"), "rows": 1, "data-enter-sends": True})
    # The conversation lives in the browser alone, which hands back the bot's last reply.
    previous = TextField(required=False)
