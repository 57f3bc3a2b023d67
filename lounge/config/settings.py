"""The one settings file. docs/operators/settings.md explains what it reads from the environment."""

from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured

from lounge.config import environment as env

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

WHOT_DATA_DIR = env.data_dir()
WHOT_URL = env.origin("WHOT_URL")
WHOT_TRUSTED_PROXIES = env.networks("WHOT_TRUSTED_PROXIES", "127.0.0.0/8,::1")
WHOT_METRICS_TOKEN = env.secret("WHOT_METRICS_TOKEN", shortest=16)
WHOT_HOUSE_PACE = env.number("WHOT_HOUSE_PACE", 1, 0, 100)
WHOT_COMPRESS_SOCKETS = env.switch("WHOT_COMPRESS_SOCKETS", True)
WHOT_WINS_PER_OPPONENT = env.whole_number("WHOT_WINS_PER_OPPONENT", 10, 1, 10_000)
WHOT_SKIP_CHECKS = env.text("WHOT_SKIP_CHECKS").lower().replace(",", " ").split()
# Chrome's, Firefox's, Safari's and Edge's. A leading dot takes in every name under it.
USUAL_PUSH_SERVICES = (
    "fcm.googleapis.com .push.services.mozilla.com .push.apple.com .notify.windows.com"
)
WHOT_PUSH_SERVICES = env.hosts("WHOT_PUSH_SERVICES", USUAL_PUSH_SERVICES)
REDIS_URL = env.redis_url("REDIS_URL")

WHOT_SECRET_KEY = env.secret("WHOT_SECRET_KEY", shortest=50)
SECRET_KEY = WHOT_SECRET_KEY or env.generated_key(WHOT_DATA_DIR)
_FALLBACK_KEY = env.secret("WHOT_SECRET_KEY_FALLBACK", shortest=50)
SECRET_KEY_FALLBACKS = [_FALLBACK_KEY] if _FALLBACK_KEY else []
DEBUG = env.switch("WHOT_DEBUG", False)
_HOST = urlsplit(WHOT_URL).hostname or ""
# With no public address set, phones on one Wi-Fi may know this machine by any name.
ALLOWED_HOSTS = (
    [f"[{_HOST}]" if ":" in _HOST else _HOST, "localhost", "127.0.0.1"] if WHOT_URL else ["*"]
)
CSRF_TRUSTED_ORIGINS = [WHOT_URL] if WHOT_URL else []
CSRF_FAILURE_VIEW = "lounge.server.errors.stale_form"
if WHOT_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # Browsers ignore it over plain HTTP, and complain.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# These name Django's settings, which an operator cannot reach. lounge/server/checks.py names ours.
SILENCED_SYSTEM_CHECKS = [f"security.W0{number}" for number in ("04", "08", "12", "16", "18")]

INSTALLED_APPS = [
    "lounge.config",
    "lounge.lib.brand",
    "lounge.lib.outbox",
    "accounts",
    "lounge.realtime",
    "lounge.tables",
    "lounge.champions",
    "lounge.ratings",
    "lounge.hall",
    "lounge.home",
    "lounge.solo",
    "lounge.reviews",
    "lounge.nights",
    "lounge.clubs",
    "lounge.alerts",
    "lounge.offline",
    "lounge.profiles",
    "lounge.desk",
    "lounge.tools",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "lounge.server.apps.StaticFilesConfig",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "lounge.server.probes.ProbeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "lounge.server.compression.CompressionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "lounge.server.policy.SocketCSPMiddleware",
    "lounge.lib.idempotency.IdempotencyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "accounts.sessions.RenewalMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.zones.ZoneMiddleware",
    "accounts.languages.AccountLanguageMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "lounge.tables.finding.pasted.PunctuationMiddleware",
    "lounge.desk.headcount.VisitMiddleware",
    "lounge.server.errors.RefusalMiddleware",
]

ROOT_URLCONF = "lounge.config.urls"
ASGI_APPLICATION = "lounge.config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "lounge.lib.fragments", "lounge.lib.phrases"],
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    [
                        "lounge.server.template_loader.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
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

CACHES: dict[str, dict[str, object]]
if REDIS_URL:
    # Unlike pub/sub, the core Redis layer drops idle sockets and loses messages when it is full.
    CHANNEL_LAYERS = {
        "processes": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Pub/sub ignores Redis's database number, which is what keeps two sites apart.
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"whot{urlsplit(REDIS_URL).path}"},
        }
    }
    CACHES = {"default": {"BACKEND": "lounge.lib.redis_cache.RedisOrMemoryCache"}}
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.passwords.LockoutBackend"]
PASSWORD_HASHERS = ["accounts.passwords.QueuedHasher", "accounts.passwords.QueuedPBKDF2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
# From its last use. A guest has no other way to sign in, so it has to last.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

EMAIL_HOST = env.text("WHOT_SMTP_HOST")
EMAIL_PORT = env.whole_number("WHOT_SMTP_PORT", 587, 1, 65535)
EMAIL_HOST_USER = env.text("WHOT_SMTP_USER")
EMAIL_HOST_PASSWORD = env.text("WHOT_SMTP_PASSWORD")
EMAIL_USE_SSL = EMAIL_PORT == 465
EMAIL_USE_TLS = env.switch("WHOT_SMTP_STARTTLS", True) and not EMAIL_USE_SSL
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.sender("WHOT_MAIL_FROM", f"lounge@{_HOST or 'localhost'}")
if EMAIL_HOST and not WHOT_URL:
    raise ImproperlyConfigured("WHOT_SMTP_HOST needs WHOT_URL too, for the links in its mails")

LANGUAGE_CODE = "en-gb"
# Each in its own name. docs/translating.md says how to add one.
LANGUAGES = [
    (LANGUAGE_CODE, "English"),
    ("pcm", "Pidgin"),
    ("fr", "Français"),
]
LANGUAGE_COOKIE_NAME = "language"
WHOT_CATALOGUES = _ASSETS / "locale"
LOCALE_PATHS = [env.compiled_catalogues(WHOT_CATALOGUES, WHOT_DATA_DIR)]
# For a language that Django lacks, which would otherwise be given American dates.
DATE_FORMAT, DATETIME_FORMAT, TIME_FORMAT = "j M Y", "j M Y, H:i", "H:i"
TIME_ZONE = env.time_zone("WHOT_TIME_ZONE", "Africa/Lagos")

STATIC_URL = "/static/"
STATIC_ROOT = WHOT_DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "lounge.server.static.HashedStorage"}}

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
    "formatters": {
        "line": {
            "class": "lounge.server.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"outage": {"()": "lounge.server.logs.OutageFilter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["outage"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "lounge": {"level": "INFO"},
        "django": {"level": "ERROR"},
        # These would repeat every second what the lounge says once: that a service is down.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
