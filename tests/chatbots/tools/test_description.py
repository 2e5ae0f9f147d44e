"""The OpenAPI description is valid, and no request made from it is a server error."""

import io
import os
import re

import pytest
import schemathesis
from django.core import signals
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, seed, strategies
from hypothesis import settings as hypothesis_settings
from rest_framework.authtoken.models import Token
from schemathesis import GenerationMode

from chatbots.actions.api_keys import create_key

# For each operation. A deeper search sets these in the environment.
EXAMPLES, SEED = int(os.environ.get("FUZZ_EXAMPLES", 4)), int(os.environ.get("FUZZ_SEED", 1))


def test_the_description_is_valid_and_covers_both_apis(db):
    output = io.StringIO()
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=output)
    assert "  /v1/chat/completions:" in output.getvalue()
    assert "  /api/v1/characters/{slug}/reply/:" in output.getvalue()


@pytest.fixture
def site(settings):
    """The WSGI application, kept on the test's own connection."""
    settings.LIMITS_PER_MINUTE = dict.fromkeys(settings.LIMITS_PER_MINUTE, 1_000_000)
    closing = (signals.request_started, signals.request_finished)
    for signal in closing:
        signal.disconnect(close_old_connections)
    application = get_wsgi_application()
    yield lambda environ, respond: application(environ | {"REMOTE_ADDR": "127.0.0.1"}, respond)
    for signal in closing:
        signal.connect(close_old_connections)


def test_schemathesis_finds_no_server_error(site, moth, owner, teach):
    answer = teach("Your food?", "I eat wool.")
    token, key = Token.objects.create(user=owner).key, create_key(moth, owner, "Tests", 1_000_000)
    # Made-up addresses alone would get no further than 404.
    real = {"slug": "moth", "model": "moth", "number": 1}
    ids = {"questions": answer.question_id, "answers": answer.pk}
    failures, succeeded = {}, set()

    def fuzz(operation):
        resource = re.search(r"(\w+)/{id}", operation.path)
        known = real | {"id": ids.get(resource and resource[1], 1)}
        authorization = f"Bearer {key}" if operation.path.startswith("/v1/") else f"Token {token}"
        cases = strategies.one_of(*map(operation.as_strategy, GenerationMode))

        @seed(SEED)
        @hypothesis_settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(cases)
        def send(case):
            made_up = case.path_parameters
            for parameters in (made_up, {name: known.get(name, made_up[name]) for name in made_up}):
                case.path_parameters = parameters
                with transaction.atomic():
                    status = case.call(headers={"Authorization": authorization}).status_code
                    transaction.set_rollback(True)
                if status >= 500:
                    failures[operation.label] = (parameters, case.query, case.body)
                elif status < 300:
                    succeeded.add(operation.label)
                if isinstance(case.body, dict) and "model" in case.body:
                    case.body["model"] = "moth"

        send()

    for operation in schemathesis.openapi.from_wsgi("/api/v1/schema/", site).get_all_operations():
        fuzz(operation.ok())
    assert failures == {}
    assert {"GET /v1/models", "GET /api/v1/characters/{slug}/bot/"} <= succeeded
