"""The address at which fans reach the site, which is usually a proxy's."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest, HttpResponse
from django.http.request import host_validation_re, split_domain_port

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
USUAL_PORTS = {"http": ":80", "https": ":443"}

View = Callable[[HttpRequest], HttpResponse]


def public_origin(url: str) -> tuple[str, str]:
    """The scheme, and the host with any port, spelled as a browser sends them."""
    refusal = ImproperlyConfigured(
        "NAKANOHITO_URL must be an address with no path, such as https://fans.example.org"
    )
    try:
        scheme, host, path, query, fragment = urlsplit(url)
        host = host.lower().encode("idna").decode()
    except ValueError as error:
        raise refusal from error
    extra = path.strip("/") or query or fragment
    if scheme not in USUAL_PORTS or extra or not host_validation_re.match(host):
        raise refusal
    return scheme, host.removesuffix(USUAL_PORTS[scheme])


def public_host_middleware(view: View) -> View:
    """Links name the public host even if the proxy sends its own, as nginx does by default.

    A load balancer's health check, for its part, asks for whatever address this host has.
    """

    def respond(request: HttpRequest) -> HttpResponse:
        host, _port = split_domain_port(request.headers.get("Host", ""))
        if request.path == "/healthz" or (request.is_secure() and host in LOOPBACK_HOSTS):
            request.META["HTTP_HOST"] = settings.PUBLIC_HOST
        return view(request)

    return respond
