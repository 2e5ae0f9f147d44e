from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe


@require_safe
# Swagger UI's style sheet holds its icons as data: addresses.
@csp_update({"img-src": ["'self'", "data:"]})
def docs_page(request: HttpRequest) -> HttpResponse:
    return render(request, "chatbots/api_docs.html")
