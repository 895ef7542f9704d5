"""Django settings, from optional environment variables.

Importing this starts nothing and writes nothing. The embedded database's address and the secret
key are filled in by `bunco_club.server.database`.
"""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF

from bunco_club.server import environment

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelForm[Member] run.

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = environment.data_dir()
SITE_URL = environment.site_url()
PROGRAM = environment.program()

DEBUG = "BUNCO_RUNSERVER" in os.environ  # Set by the entry point, for `runserver` only.
SECRET_KEY = ""  # Django refuses to sign anything until the real key has been loaded.

INSTALLED_APPS = [
    "bunco_club",
    "games",
    "schedule",
    "members",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "bunco_club.server.static.StaticFiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
    "csp",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "bunco_club.server.health.answer_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "bunco_club.server.static.StaticFilesMiddleware",
    "bunco_club.server.privacy.keep_private",
    "bunco_club.server.compression.compress_pages",
    "bunco_club.server.styles.PolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "bunco_club.server.limits.refuse_unreadable",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "bunco_club.worker.answer_scripts",
    "members.middleware.ClubMiddleware",
    "members.middleware.SignInRequiredMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "bunco_club.urls"

# template_partials wraps the loaders in Django's cached loader.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["bootstrap5"]
CRISPY_TEMPLATE_PACK = "bootstrap5"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "collected"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "bunco_club.server.static.StaticStorage"},
}
WHITENOISE_USE_FINDERS = True

# Database

DATABASES = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Signing in

AUTH_USER_MODEL = "members.Member"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())

# By name and address together: a whole house shares one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "members/locked_out.html"

# Address and headers

# On house Wi-Fi the laptop may be reached by any name or number.
# So may a platform, by a domain that the club has added there.
_ONE_NAME = bool(environment.chosen_url())
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1"] if _ONE_NAME else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
if SITE_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc  # We have no certificate for 127.0.0.1.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = SESSION_COOKIE_AGE
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _ONE_NAME
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP browsers only complain about it.

# No request may be larger, unless its view `takes_photos`. A roster file has a lower limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20
CSRF_FAILURE_VIEW = "bunco_club.server.csrf.failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

# Mail

EMAIL_ENABLED = bool(os.environ.get("EMAIL_URL"))  # To know if mail is on, ask mail_is_on.
EMAIL_TIMEOUT = 60  # To connect and sign in. Some servers pause before they say hello.
vars().update(environment.email())

# Language and time. Each request runs in the club's own time zone.

LANGUAGE_CODE = "en-us"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "bunco_club.server.privacy.LogFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "axes": {"level": "ERROR"},  # It logs names as typed, which are sometimes passwords.
        "psycopg.pool": {"level": "ERROR"},
    },
}
