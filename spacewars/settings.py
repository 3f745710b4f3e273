"""Settings. All that an operator can change comes from the environment; docs/hosting.md lists it."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from spacewars.hosting import environment
from spacewars.hosting.data import data_folder, secret_key
from spacewars.hosting.static_hash import hash_of_folder

django_stubs_ext.monkeypatch()  # lets forms and admins name their model in their type

env = os.environ.get
PACKAGE = Path(__file__).resolve().parent
CHECKOUT = PACKAGE.parent if (PACKAGE.parent / "manage.py").exists() else None
DATA = data_folder(CHECKOUT)

SECRET_KEY = env("SECRET_KEY") or secret_key(DATA)
DEBUG = env("SPACEWARS_DEBUG") == "1"

SITE_URL = (env("SPACEWARS_URL") or f"http://127.0.0.1:{env('PORT') or 8000}").rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured(f"SPACEWARS_URL should look like https://wars.example.org, not {SITE_URL!r}")
ALLOWED_HOSTS = [_site.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _site.scheme == "https"
if SECURE_SSL_REDIRECT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = _site.netloc
    SECURE_HSTS_SECONDS = 60 * 60 * 24 * 365
# These two ask for HSTS on subdomains and in browsers' preload lists, which would bind other sites than this one.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
FILE_UPLOAD_MAX_MEMORY_SIZE = 3 * 1024 * 1024  # so that a post with a picture can be read while the disk is full
CSRF_FAILURE_VIEW = "spacewars.accounts.resuming.hand_back"

INSTALLED_APPS = [
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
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
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "spacewars.accounts",
    "spacewars.hosting",
    "battles",
    "battles.api",
    "battles.archive",
    "battles.drafts",
    "battles.links",
    "battles.notices",
    "battles.pictures",
    "battles.search",
    "battles.war",
    "battles.trials",
    "ships",
    "ground",
]
MIDDLEWARE = [
    "spacewars.hosting.middleware.front_door",
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "spacewars.hosting.static.StaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "battles.web.crowding.CrowdingMiddleware",
    "battles.web.once.ActOnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "spacewars.accounts.resuming.FormOwnerMiddleware",
    "spacewars.accounts.middleware.TimeZoneMiddleware",
    "battles.web.budgeting.BudgetMiddleware",
    "battles.web.set_aside.SetAsideMiddleware",
]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
ROOT_URLCONF = "spacewars.urls"
WSGI_APPLICATION = "spacewars.wsgi.application"

FORM_RENDERER = "spacewars.renderer.SiteRenderer"
_context_processors = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [(CHECKOUT or PACKAGE) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"environment": "spacewars.jinja2.environment", "context_processors": _context_processors},
    },
    {
        # For the admin, allauth's mail, and any game that brings templates of this kind.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request", *_context_processors],
            "builtins": ["django.contrib.humanize.templatetags.humanize"],
        },
    },
]

_static = (CHECKOUT or PACKAGE) / "static"
# One hash names the whole folder. So scripts import each other by plain names, and no step comes before serving.
_static_hash = hash_of_folder(_static)
STATIC_URL = f"/static/{_static_hash}/"
STATICFILES_DIRS = [_static]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "."  # every file, since a change to any gives them all new addresses
STATIC_ROOT = DATA / "static" / _static_hash  # only for an operator whose proxy serves `collectstatic`'s copy
STATIC_ROOT.mkdir(parents=True, exist_ok=True)
# Every page has them all, in this order, since a board or a post can turn up on any.
STYLESHEETS = [
    "css/base.css",
    "css/forum.css",
    "css/story.css",
    "css/composer.css",
    "css/battle.css",
    "css/turn.css",
    "css/boards.css",
    "css/dashboard.css",
    "css/tiles.css",
    "css/phone.css",
    "css/ground.css",
    "css/initiative.css",
    "css/notices.css",
    "css/pictures.css",
    "css/archive.css",
    "css/war.css",
    "css/trials.css",
]

BACKUPS_KEPT = environment.number("SPACEWARS_BACKUPS", 3)

DATABASES = {"default": environment.database(DATA)}
# On SQLite, forms wait for one lock, and a thread that waits costs little. On PostgreSQL each holds a connection.
_is_sqlite = DATABASES["default"]["ENGINE"].endswith(".sqlite3")
WEB_THREADS = 32 if _is_sqlite else 8
FORMS_AT_ONCE = 24 if _is_sqlite else WEB_THREADS
POLLS_AT_ONCE = 16 if _is_sqlite else 6  # each waits in a thread, and some must be left for posts
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Sign-in limits are counted here, so that they hold across processes and while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["spacewars.accounts.backend.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 60 * 60 * 24 * 90  # battles run for weeks
ACCOUNT_ADAPTER = "spacewars.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "spacewars.accounts.forms.SignInForm"}
ACCOUNT_SIGNUP_FORM_CLASS = "spacewars.accounts.signup.SignupExtras"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Space Wars] "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_DEFAULT_HTTP_PROTOCOL = _site.scheme
# The site speaks only plain HTTP, so an https address means that there is a proxy.
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("SPACEWARS_PROXIES", 1 if _site.scheme == "https" else 0)

SOCIALACCOUNT_ADAPTER = "spacewars.accounts.discord.SocialAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # a newcomer chooses their name, and meets the site's policy on invitations
SOCIALACCOUNT_EMAIL_AUTHENTICATION = False
SOCIALACCOUNT_PROVIDERS = {}
_discord = {"client_id": env("DISCORD_CLIENT_ID"), "secret": env("DISCORD_CLIENT_SECRET")}
if all(_discord.values()):
    SOCIALACCOUNT_PROVIDERS["discord"] = {"APP": _discord}
    CONTENT_SECURITY_POLICY["DIRECTIVES"]["form-action"].append("https://discord.com")
elif any(_discord.values()):
    raise ImproperlyConfigured("Signing in with Discord needs both DISCORD_CLIENT_ID and DISCORD_CLIENT_SECRET")

EMAIL_BACKEND = "spacewars.accounts.mail.OutboxBackend"
EMAIL_HOST = env("EMAIL_HOST", "")
EMAIL_PORT = environment.number("EMAIL_PORT", 587)
EMAIL_HOST_USER = env("EMAIL_USER", "")
EMAIL_HOST_PASSWORD = env("EMAIL_PASSWORD", "")
_mail_security = environment.choice("EMAIL_SECURITY", "starttls", "ssl", "none")
EMAIL_USE_TLS = _mail_security == "starttls"
EMAIL_USE_SSL = _mail_security == "ssl"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env("EMAIL_FROM") or f"spacewars@{_site.hostname}"

WEBHOOK_HOSTS = env("SPACEWARS_WEBHOOK_HOSTS", "").replace(",", " ").split()  # besides Discord's and Slack's
for _host in WEBHOOK_HOSTS:
    if not re.fullmatch(r"(https?://)?[A-Za-z0-9.-]+(:[0-9]{1,5})?/?", _host):
        raise ImproperlyConfigured(f"SPACEWARS_WEBHOOK_HOSTS should list hosts such as chat.example.org, not {_host!r}")
PUSH_SERVERS: list[str] = []  # origins besides the browsers' own services, for tests

TICK_SECONDS = 5
CELERY_BROKER_URL = environment.broker()
if CELERY_BROKER_URL.startswith("rediss:"):
    CELERY_BROKER_USE_SSL = environment.broker_tls(CELERY_BROKER_URL)
CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "clock"
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # unset, it warns at each loss
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # all due work is in rows, so beat has nothing to remember
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "battles.tasks.tick", "schedule": TICK_SECONDS, "options": {"expires": 60}},
    "errands": {"task": "battles.war.tasks.finish_errands", "schedule": TICK_SECONDS, "options": {"expires": 60}},
    "pictures": {"task": "battles.pictures.tasks.prune", "schedule": 600, "options": {"expires": 600, "queue": "slow"}},
    "mail": {
        "task": "spacewars.accounts.tasks.send_mail",
        "schedule": TICK_SECONDS,
        "options": {"expires": 60, "queue": "slow"},
    },
    "notices": {
        "task": "battles.notices.tasks.send_notices",
        "schedule": TICK_SECONDS,
        "options": {"expires": 60, "queue": "slow"},
    },
    "reports": {
        "task": "battles.search.tasks.index_reports",
        "schedule": TICK_SECONDS,
        "options": {"expires": 60, "queue": "slow"},
    },
    "trials": {
        "task": "battles.trials.tasks.fight_trials",
        "schedule": 2,
        "options": {"expires": 4, "queue": "trials"},
    },
    "computer": {"task": "battles.tasks.play_computer", "schedule": 2, "options": {"expires": 4, "queue": "trials"}},
    "imports": {"task": "battles.tasks.run_imports", "schedule": 2, "options": {"expires": 4, "queue": "trials"}},
    "old imports": {"task": "battles.tasks.prune_imports", "schedule": 3600, "options": {"queue": "slow"}},
    "old spending": {"task": "battles.tasks.prune_spending", "schedule": 3600, "options": {"queue": "slow"}},
    "old trials": {"task": "battles.trials.tasks.prune_trials", "schedule": 3600, "options": {"queue": "trials"}},
    # Beat counts from its own start, so a daily task would never run on a site that is restarted each night.
    "old notices": {"task": "battles.notices.tasks.prune_notices", "schedule": 3600, "options": {"queue": "slow"}},
    "archive": {
        "task": "battles.archive.tasks.file_battles",
        "schedule": 300,
        "options": {"expires": 300, "queue": "slow"},
    },
    "backup": {
        "task": "spacewars.hosting.tasks.back_up",
        "schedule": 600,
        "options": {"expires": 600, "queue": "slow"},
    },
    "sessions": {"task": "spacewars.accounts.tasks.prune_sessions", "schedule": 3600, "options": {"queue": "slow"}},
}

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "spacewars.hosting.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "spacewars": {"level": environment.choice("SPACEWARS_LOG", "warning", "info", "debug").upper()},
        "django.request": {"level": "ERROR"},
        "httpx": {"level": "WARNING"},  # below this it logs each address, and a webhook's is a secret
        "httpcore": {"level": "WARNING"},
    },
}
