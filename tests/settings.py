"""The product's settings, pointed at a temporary data folder before they are read."""

import atexit
import os
import secrets
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("NAKANOHITO_", "AWS_")) or name.endswith(("_CLIENT_ID", "_CLIENT_SECRET")):
        del os.environ[name]
os.environ["NAKANOHITO_DATA"] = tempfile.mkdtemp(prefix="nakanohito-tests-")
atexit.register(shutil.rmtree, os.environ["NAKANOHITO_DATA"], ignore_errors=True)
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_HOST", "TRUSTED_PROXIES", "SECRET_KEY"):
    os.environ.pop(name, None)
# At the lowest priority, anything else on a busy machine would hold up every test that has a job.
os.environ["NAKANOHITO_JOB_NICENESS"] = "0"
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url
    os.environ["SECRET_KEY"] = secrets.token_urlsafe(50)

from nakanohito.settings import *  # noqa: E402, F403
from nakanohito.settings import database  # noqa: E402

if not url:
    # The data folder's own file: memory would hide locking, and subprocesses find this one.
    database["TEST"] = {"NAME": database["NAME"]}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
