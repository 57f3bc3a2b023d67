"""The one settings file. docs/operating.md explains everything it reads from the environment."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext

from lounge.config import environment as env

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

WHOT_DATA_DIR = env.data_dir()
WHOT_URL = env.url("WHOT_URL", "https", "http").rstrip("/")
WHOT_HOUSE_PACE = env.number("WHOT_HOUSE_PACE", 1, 0, 100)
WHOT_COMPRESS_SOCKETS = env.switch("WHOT_COMPRESS_SOCKETS", True)
WHOT_WINS_PER_OPPONENT = env.whole_number("WHOT_WINS_PER_OPPONENT", 10, 1, 10_000)
REDIS_URL = env.url("REDIS_URL", "redis", "rediss", "unix")

SECRET_KEY = env.secret_key(WHOT_DATA_DIR)
DEBUG = env.switch("WHOT_DEBUG", False)
# With no public address set, phones on one Wi-Fi may know this machine by any name.
ALLOWED_HOSTS = [urlsplit(WHOT_URL).hostname, "localhost", "127.0.0.1"] if WHOT_URL else ["*"]

INSTALLED_APPS = [
    "lounge.config",
    "accounts",
    "lounge.tables",
    "lounge.champions",
    "lounge.hall",
    "lounge.home",
    "lounge.profiles",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "lounge.config.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

DATABASES = {"default": env.database(WHOT_DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

if REDIS_URL:
    # Unlike pub/sub, the core Redis layer drops idle sockets and loses messages when it is full.
    CHANNEL_LAYERS = {
        "processes": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL]},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
# A guest is nothing but this cookie, so it has to last.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = env.time_zone("WHOT_TIME_ZONE", "Africa/Lagos")

STATIC_URL = "/static/"
STATIC_ROOT = WHOT_DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "lounge.config.static.HashedStorage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"lounge": {"level": "INFO"}, "django": {"level": "ERROR"}},
}
