"""The tables about fans and their posts."""

from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chatbots.queries.emotions import EmotionSummary
from chatbots.queries.growth import Period
from chatbots.queries.posting import ratio
from chatbots.queries.snapshots import Figures
from chatbots.queries.survey import SCALE, survey_results
from chatbots.views.dashboard.charts import chart
from chatbots.views.dashboard.tables import Table, percent
from roleplay.models import Character


def posting_table(figures: Figures) -> Table:
    labels = {
        "users": _("Users who participated"),
        "pairs": _("Question-answer pairs"),
        "question_count": _("Number of questions"),
        "question_mean_words": _("Average words per question"),
        "question_mean_letters": _("Average letters per question"),
        "question_unique_words": _("Unique words in questions"),
        "question_words": _("Words in questions"),
        "question_users": _("Users who posted questions"),
        "question_per_user": _("Questions per user"),
        "answer_count": _("Number of answers"),
        "answers_per_question": _("Answers per question"),
        "answer_mean_words": _("Average words per answer"),
        "answer_mean_letters": _("Average letters per answer"),
        "answer_unique_words": _("Unique words in answers"),
        "answer_words": _("Words in answers"),
        "answer_users": _("Users who posted answers"),
        "answer_per_user": _("Answers per user"),
    }
    return Table(
        _("Posting statistics"),
        [_("Statistic"), _("Value")],
        [(label, figures.posting[name]) for name, label in labels.items()],
        _("Visible posts, with imports. “Per user” divides by everyone who posted."),
    )


def thresholds_table(figures: Figures) -> Table:
    return Table(
        _("Time to each threshold"),
        [_("Question-answer pairs"), _("Hours"), _("Days")],
        [(pairs, hours, hours and hours / 24) for pairs, hours in figures.thresholds],
        _("Counted from the first post. A dash means not reached yet."),
    )


def growth_table(periods: list[Period]) -> Table:
    names = {
        "start": _("Period from"),
        "questions": _("New questions"),
        "answers": _("New answers"),
        "likes": _("New likes"),
        "active": _("Active fans"),
        "returning": _("Returning fans"),
        "all_answers": _("Answers so far"),
        "all_likes": _("Likes so far"),
        "unanswered": _("Unanswered questions"),
    }

    def series(*fields: str) -> dict[str, list[float]]:
        return {names[field]: [getattr(period, field) for period in periods] for field in fields}

    starts = [period.start for period in periods]
    days = (date.fromisoformat(starts[-1]) - date.fromisoformat(starts[-2])).days
    notes = (
        ngettext("Each point is %(days)s day.", "Each point is %(days)s days.", days)
        % {"days": days},
        _("An active fan posted or liked. A returning fan had also done so on an earlier day."),
    )
    return Table(
        _("Growth"),
        [names[field] for field in Period._fields],
        periods,
        " ".join(notes),
        [
            chart(names["all_answers"], "line", starts, series("all_answers")),
            chart(_("New posts"), "line", starts, series("answers", "questions")),
            chart(names["active"], "bars", starts, series("active", "returning")),
            chart(names["likes"], "bars", starts, series("likes")),
            chart(names["unanswered"], "line", starts, series("unanswered")),
        ],
        is_folded=True,
    )


def emotions_table(summary: EmotionSummary) -> Table:
    return Table(
        _("Feelings"),
        [_("Feeling"), _("Questions (percent)"), _("Answers (percent)")],
        [(row.name, 100 * row.questions, 100 * row.answers) for row in summary.rows],
    )


def transitions_table(summary: EmotionSummary) -> Table:
    return Table(
        _("Feelings"),
        [_("The question's feeling"), *(row.name for row in summary.rows)],
        [
            (row.name, *(percent(share, sum(row.transitions)) for share in row.transitions))
            for row in summary.rows
        ],
    )


def survey_table(character: Character) -> Table:
    labels = {
        "usability": _("Usability of the site"),
        "willingness": _("Willingness for future use"),
        "enjoyment": _("Enjoyment of role playing"),
    }
    return Table(
        _("Satisfaction survey"),
        [_("Questionnaire item"), _("Mean"), _("Responses"), *map(str, SCALE)],
        [
            (
                labels[item],
                ratio(sum(score * fans for score, fans in scores.items()), scores.total()),
                scores.total(),
                *(scores[score] for score in SCALE),
            )
            for item, scores in survey_results(character).items()
        ],
        _("From 1 (lowest) to 5 (highest). A fan is invited after their fifth answer."),
    )
