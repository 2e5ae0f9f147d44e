import re
from pathlib import Path

import pytest

from chatbots.actions.api_keys import create_key
from roleplay.models import Role, User

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


@pytest.fixture
def researcher(moth):
    user = User.objects.create_user("rhea")
    moth.memberships.create(user=user, role=Role.RESEARCHER)
    return user


@pytest.fixture
def secret(moth, researcher):
    return create_key(moth, researcher, "A tool", 600)


@pytest.fixture
def example():
    """The manual's Python example that contains the given word."""
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    return lambda word: next(block for block in blocks if word in block)
