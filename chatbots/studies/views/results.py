"""A study's results, as pages and as files."""

from collections.abc import Iterable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from chatbots.models import Study
from chatbots.studies.downloads import ntcir_archive, question_rows, rating_rows
from chatbots.studies.queries import counted_ratings, get_study
from chatbots.studies.results import result_tables, side_by_side, stacked
from chatbots.studies.tables import as_csv, as_latex, csv_file
from chatbots.studies.views.studies import study_page
from roleplay.views.paging import page_of

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tex": "application/x-tex; charset=utf-8",
    "zip": "application/zip",
}


def download(study: Study, name: str, content: Iterable[str | bytes]) -> StreamingHttpResponse:
    file_name = f"{study.character.slug}-study-{study.pk}-{name}"
    return StreamingHttpResponse(
        content,
        content_type=CONTENT_TYPES[name.rpartition(".")[2]],
        headers={"Content-Disposition": content_disposition_header(True, file_name)},
    )


@login_required
@require_safe
def results(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    tables = result_tables(study) if counted_ratings(study).exists() else []
    return study_page(request, "results", study, tables=tables)


@login_required
@require_safe
def answers(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    page = page_of(request, study.topics.order_by("number"))
    return study_page(request, "answers", study, page=page, tables=side_by_side(study, page.items))


@login_required
@require_safe
def table_file(
    request: HttpRequest, slug: str, pk: int, name: str, suffix: str
) -> StreamingHttpResponse:
    study = get_study(request.user, slug, pk)
    # So that scripts find the same columns, and plain LaTeX can set the headings.
    with translation.override("en"):
        if name == "answers":
            tables = side_by_side(study, study.topics.order_by("number"))
            tables = [stacked(tables)] if suffix == "csv" else tables
        else:
            tables = [table for table in result_tables(study) if table.name == name]
    if not tables or suffix not in ("csv", "tex"):
        raise Http404
    content = as_csv(tables[0]) if suffix == "csv" else map(as_latex, tables)
    return download(study, f"{name}.{suffix}", content)


@login_required
@require_safe
def questions_file(request: HttpRequest, slug: str, pk: int) -> StreamingHttpResponse:
    study = get_study(request.user, slug, pk)
    return download(study, "questions.csv", csv_file(question_rows(study)))


@login_required
@require_safe
def ratings_file(request: HttpRequest, slug: str, pk: int) -> StreamingHttpResponse:
    study = get_study(request.user, slug, pk)
    return download(study, "raw-ratings.csv", csv_file(rating_rows(study)))


@login_required
@require_safe
def ntcir_file(request: HttpRequest, slug: str, pk: int) -> StreamingHttpResponse:
    study = get_study(request.user, slug, pk)
    if not study.is_graded:
        raise Http404
    return download(study, "ntcir.zip", [ntcir_archive(study)])
