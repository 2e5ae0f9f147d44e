"""Safe with an empty environment. docs/running.md lists the variables."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from chatbots.engine.settings import DEFAULT_ENCODER
from nakanohito.data_folder import open_data_folder, secret_key
from nakanohito.public_address import LOOPBACK_HOSTS, public_origin
from nakanohito.sign_in_providers import PROVIDERS, configured_providers, origins_of
from roleplay.text.languages import LANGUAGES as CHARACTER_LANGUAGES

django_stubs_ext.monkeypatch()


def whole_number(name: str, default: int, least: int = 0) -> int:
    text = os.environ.get(name) or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {text!r}.")
    return int(text)


PACKAGE_DIR = Path(__file__).resolve().parent
# The wheel carries templates, static and locale inside the package; a checkout, beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

if os.environ.get("DATABASE_URL") and not os.environ.get("SECRET_KEY"):
    raise ImproperlyConfigured(
        "With DATABASE_URL, also set SECRET_KEY: 50 random characters, the same on every host."
    )
try:
    DATA_DIR = open_data_folder()
    SECRET_KEY = os.environ.get("SECRET_KEY") or secret_key(DATA_DIR)
except OSError as error:
    raise ImproperlyConfigured(
        f"The data folder cannot be used ({error}). Name another in NAKANOHITO_DATA."
    ) from error

DEBUG = os.environ.get("NAKANOHITO_DEBUG") == "1"
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, *os.environ.get("ALLOWED_HOSTS", "").replace(",", " ").split()]
PUBLIC_URL = PUBLIC_HOST = ""
if url := os.environ.get("NAKANOHITO_URL"):
    scheme, PUBLIC_HOST = public_origin(url)
    PUBLIC_URL = f"{scheme}://{PUBLIC_HOST}"
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_HOST)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
IS_HTTPS = PUBLIC_URL.startswith("https:")

# With no proxy in front, X-Forwarded-For is whatever the client says it is.
TRUSTED_PROXIES = whole_number("TRUSTED_PROXIES", int(IS_HTTPS), least=int(IS_HTTPS))
ALLAUTH_TRUSTED_PROXY_COUNT = TRUSTED_PROXIES
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
if IS_HTTPS:
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_HOST
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS for subdomains, and preloading, would bind a creator's other sites, which are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "nakanohito",
    "chatbots",
    "roleplay",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{provider.id}" for provider in PROVIDERS),
    "django_htmx",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    *(["nakanohito.public_address.public_host_middleware"] if PUBLIC_URL else []),
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "roleplay.limits.TooFastMiddleware",
]

ROOT_URLCONF = "nakanohito.urls"
WSGI_APPLICATION = "nakanohito.wsgi.application"
WEB_PROCESSES = whole_number("WEB_CONCURRENCY", 2, least=1)

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

database: dict[str, Any] = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if url := os.environ.get("DATABASE_URL"):
    try:
        database = {**dj_database_url.parse(url), **database}
    except ValueError:
        raise ImproperlyConfigured(
            "DATABASE_URL must be like postgres://user:password@host/name, percent-encoded."
        ) from None
    database["OPTIONS"] = {"connect_timeout": 10, **database.get("OPTIONS", {})}
else:
    database |= {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "site.sqlite3")}
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["OPTIONS"] = {
        # A deferred transaction that reads and then writes fails at once, whatever the timeout.
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Without secure_delete, the words of a deleted post would linger in the file's free pages.
        # With less than FULL, a power cut would take back posts that were acknowledged.
        "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA secure_delete=ON",
    }
DATABASES = {"default": database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Rate limits live in the cache, so every process must see the same one.
REDIS_URL = os.environ.get("REDIS_URL", "")
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    if REDIS_URL
    else {
        "BACKEND": "nakanohito.sqlite_cache.SQLiteCache",
        "LOCATION": str(DATA_DIR / "cache.sqlite3"),
    }
}
# For each account, or each address of guests.
LIMITS_PER_MINUTE = {
    "post": whole_number("NAKANOHITO_POSTS_PER_MINUTE", 60, least=1),
    "like": whole_number("NAKANOHITO_LIKES_PER_MINUTE", 120, least=1),
    "chat": whole_number("NAKANOHITO_CHATS_PER_MINUTE", 600, least=1),
    "api": whole_number("NAKANOHITO_API_CALLS_PER_MINUTE", 600, least=1),
    "report": 20,
    "download": 3,
}
# A mobile carrier puts hundreds of fans behind one address, so guessing is stopped by user name.
PER_ADDRESS = whole_number("NAKANOHITO_SIGN_UPS_PER_ADDRESS", 300, least=1)
ACCOUNT_RATE_LIMITS = {
    "signup": f"{PER_ADDRESS}/10m/ip",
    "login": f"{2 * PER_ADDRESS}/10m/ip",
    "login_failed": f"{PER_ADDRESS}/10m/ip,10/5m/key",
}

JOB_HANDLERS = {
    "ranker": "chatbots.actions.training.train_ranker",
    "generator": "chatbots.actions.training.train_generator",
    "import": "roleplay.actions.uploads.run_import",
    "figures": "chatbots.actions.figures.work_out_figures",
    "study": "chatbots.studies.preparing.prepare_study",
}
JOB_SILENCE_SECONDS = whole_number("NAKANOHITO_JOB_SILENCE_SECONDS", 20, least=5)
JOB_NICENESS = whole_number("NAKANOHITO_JOB_NICENESS", 19)
# Exports and imports hold extended pairs, whose table `roleplay` may not import.
EXTENDED_PAIRS = {
    "read": "chatbots.queries.extended.extended_posts",
    "write": "chatbots.actions.extended_import.add_extended_posts",
}
CELERY_BROKER_URL = REDIS_URL or "filesystem://localhost"
if not REDIS_URL:
    CELERY_BROKER_TRANSPORT = "roleplay.jobs.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
        "data_folder_in": str(DATA_DIR / "broker"),
        "data_folder_out": str(DATA_DIR / "broker"),
        "polling_interval": 0.25,
    }
else:
    # Kombu would wait for ever on a Redis that has frozen.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "upkeep"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_REDIRECT_STDOUTS = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# The schedule is fixed, so there is nothing to keep in a file.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 30)}}
    for task, seconds in {
        "chatbots.schedule_training": 2,
        "chatbots.schedule_figures": 5,
        "chatbots.look_for_damage": JOB_SILENCE_SECONDS,
        "chatbots.purge_removed_text": 3600,
        "roleplay.sweep_jobs": 2,
    }.items()
}

BUNDLES_DIR = DATA_DIR / "bundles"
SHARED_ASSETS_DIR = DATA_DIR / "assets"
RETRAIN_SECONDS = whole_number("NAKANOHITO_RETRAIN_SECONDS", 120)
GENERATOR_RETRAIN_SECONDS = whole_number("NAKANOHITO_GENERATOR_RETRAIN_SECONDS", 3600)
LIKE_CAP = whole_number("NAKANOHITO_LIKE_CAP", 50, least=1)
SENTENCE_ENCODER = os.environ.get("NAKANOHITO_ENCODER", DEFAULT_ENCODER)
WORD_VECTORS, AIML_FOLDERS = (
    {code: os.environ.get(f"NAKANOHITO_{name}_{code.upper()}") for code in CHARACTER_LANGUAGES}
    for name in ("WORD_VECTORS", "AIML")
)

FILE_UPLOAD_HANDLERS = [
    "roleplay.request_size.SizeCheck",
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "django.core.files.uploadhandler.TemporaryFileUploadHandler",
]
MEDIA_ROOT = DATA_DIR / "files"


def storage(folder: Path) -> dict[str, Any]:
    if bucket := os.environ.get("NAKANOHITO_BUCKET"):
        options = {"bucket_name": bucket, "location": folder.name}
        return {"BACKEND": "nakanohito.bucket.Bucket", "OPTIONS": options}
    return {"BACKEND": "nakanohito.local_storage.LocalStorage", "OPTIONS": {"location": folder}}


STORAGES = {
    "default": storage(MEDIA_ROOT),
    "bundles": storage(BUNDLES_DIR),
    "assets": storage(SHARED_ASSETS_DIR),
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True

SOCIALACCOUNT_PROVIDERS = configured_providers(os.environ)
SOCIALACCOUNT_ADAPTER = "roleplay.sign_in.SocialAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_QUERY_EMAIL = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF, *origins_of(SOCIALACCOUNT_PROVIDERS)],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTH_USER_MODEL = "roleplay.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["nakanohito.passwords.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "roleplay.sign_in.AccountAdapter"
ACCOUNT_FORMS = {"signup": "roleplay.trust_forms.SignUpForm"}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True

EMAIL_HOST = os.environ.get("EMAIL_HOST", "")
EMAIL_PORT = whole_number("EMAIL_PORT", 587)
EMAIL_USE_TLS = True
EMAIL_HOST_USER = os.environ.get("EMAIL_HOST_USER", "")
EMAIL_HOST_PASSWORD = os.environ.get("EMAIL_HOST_PASSWORD", "")
DEFAULT_FROM_EMAIL = os.environ.get("EMAIL_FROM") or EMAIL_HOST_USER
if not EMAIL_HOST:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

LANGUAGE_CODE = "ja"
LANGUAGES = [("ja", "日本語"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "rest_framework.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_RENDERER_CLASSES": ["roleplay.api.rendering.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": ["roleplay.limits.ApiThrottle"],
    "EXCEPTION_HANDLER": "roleplay.api.errors.handle_exception",
    "NUM_PROXIES": TRUSTED_PROXIES,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Nakanohito",
    "DESCRIPTION": "Ask a character questions, answer in role, and like the best answers.",
    "VERSION": "1",
    # What follows it names the group that the reference lists a route under.
    "SCHEMA_PATH_PREFIX": r"/api/v1(/characters/\{slug\}(?=/.))?",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
}

# Django's default sends errors nowhere but to e-mail once DEBUG is off.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "nakanohito.logs.PrivateFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "gunicorn.error": {"handlers": [], "propagate": True},
    },
}
