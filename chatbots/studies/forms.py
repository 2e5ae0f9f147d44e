from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from chatbots.engine.emotion.presets import DEFAULT, PAPER
from chatbots.engine.method_names import GENERATOR_METHODS
from chatbots.models import Knowledge, Study, StudyProtocol
from chatbots.studies.setting_up import (
    BASELINE,
    FEWEST_QUESTIONS,
    MOST_QUESTIONS,
    Plan,
    generator_problem,
)
from roleplay.models import Character, Release
from roleplay.queries.releases import finished_releases
from roleplay.validation import MAX_TEXT_LENGTH

IN_THE_PAPERS = {
    "rules": "AIML",
    "search": "LUCENE, IR_base",
    "paper": "PROP_WO_EXDB",
    "paper-extended": "PROP",
    "best": _("this site's own"),
    "nrm": "NRM_Loc",
    "enrg-uniform": "ENRG_Uniform",
    "enrg-transition": "ENRG_Transition",
    "enrg-split": "ENRG_Split",
    "enrg-joint": "ENRG_Joint",
}
one_line = RegexValidator(r"[\x00-\x1f\x85\u2028\u2029]", _("Write one line."), inverse_match=True)


class ReleaseField(forms.ModelChoiceField[Release]):
    def label_from_instance(self, release: Release) -> str:
        figures = {"number": release.number, "all": release.size, "test": release.sizes["test"]}
        return _("Release %(number)d: %(all)d pairs, %(test)d for testing") % figures


class StudyForm(forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=80, validators=[one_line], help_text=_("Raters never see it.")
    )
    release = ReleaseField(None, label=_("Release"), empty_label=None)
    questions = forms.IntegerField(
        label=_("Questions to sample"),
        min_value=FEWEST_QUESTIONS,
        max_value=MOST_QUESTIONS,
        help_text=_("From the release's test split. No method is trained on any of that split."),
    )
    methods = forms.MultipleChoiceField(
        label=_("Methods"),
        choices=[(name, format_lazy("{} ({})", name, its)) for name, its in IN_THE_PAPERS.items()],
        widget=forms.CheckboxSelectMultiple,
    )
    rerank = forms.BooleanField(
        label=_("Generators also re-rank the top ten of search"), required=False, initial=True
    )
    preset = forms.ChoiceField(
        label=_("Generators' settings"),
        choices=[(DEFAULT.name, _("This site's")), (PAPER.name, _("The paper's (much slower)"))],
    )
    label_emotions = forms.BooleanField(
        label=_("Raters also label feelings"),
        required=False,
        help_text=_("Gives their agreement, and the accuracy of this site's labeller."),
    )
    instructions = forms.CharField(
        label=_("A word to raters (optional)"),
        required=False,
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Shown before they join. Do not name the systems."),
    )
    seed = forms.IntegerField(label=_("Random seed"), min_value=0, max_value=10**9, initial=0)

    def __init__(self, character: Character, protocol: str, data: Any = None) -> None:
        super().__init__(data)
        self.protocol, releases = protocol, finished_releases(character)
        self.fields["release"].queryset = releases  # type: ignore[attr-defined]
        problem = (newest := releases.first()) and generator_problem(newest)
        self.fields["methods"].help_text = problem or ""
        if protocol == StudyProtocol.GRADED:
            methods = [BASELINE, *(["best"] if problem else GENERATOR_METHODS)]
            self.initial = {"questions": 100, "methods": methods}
        else:
            self.initial = {"questions": 50, "methods": list(IN_THE_PAPERS)[:4]}
            del self.fields["rerank"]

    def plan(self) -> Plan:
        return Plan(protocol=self.protocol, **self.cleaned_data)


class OutsideSystemForm(forms.Form):
    name = forms.CharField(label=_("System's name"), max_length=40, validators=[one_line])
    file = forms.FileField(
        label=_("Its answers"),
        help_text=_(
            "Columns question and answer, in any format that imports take, up to 10 MB. Several "
            "rows for one question are its ranking, best first."
        ),
    )
    writes = forms.BooleanField(label=_("It generates its replies"), required=False)

    def __init__(self, study: Study, *given: Any) -> None:
        super().__init__(*given)
        if not study.is_graded:
            del self.fields["writes"]


class LinkForm(forms.Form):
    note = forms.CharField(label=_("Who it is for (optional)"), max_length=80, required=False)


class JoinForm(forms.Form):
    knowledge = forms.ChoiceField(
        label=_("How well do you know this character?"), choices=Knowledge, widget=forms.RadioSelect
    )
