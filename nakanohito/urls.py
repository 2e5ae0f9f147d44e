from django.conf import settings
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView
from drf_spectacular.views import SpectacularAPIView

from nakanohito.health import healthz
from nakanohito.personal_data import download_my_data

handler400 = "roleplay.request_size.bad_request"
handler500 = "nakanohito.outages.server_error"

urlpatterns = [
    path("", include("roleplay.urls")),
    path("", include("chatbots.urls")),
    path("api/v1/", include("roleplay.api.urls")),
    path("api/v1/", include("chatbots.api.urls")),
    path("api/v1/", RedirectView.as_view(pattern_name="api_docs")),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("accounts/", include("allauth.urls")),
    path("accounts/data/", download_my_data, name="download_my_data"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("healthz", healthz),
]

if not settings.EMAIL_HOST:
    # In place of a form that would promise an e-mail.
    no_email = TemplateView.as_view(template_name="account/no_email.html")
    urlpatterns.insert(0, path("accounts/password/reset/", no_email))
