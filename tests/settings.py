"""The site's own settings, with a throwaway data folder."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # by default, a seventh of the time goes on looking for garbage
os.environ["SPACEWARS_DATA"] = tempfile.mkdtemp(prefix="spacewars-test-")
atexit.register(shutil.rmtree, os.environ["SPACEWARS_DATA"], ignore_errors=True)
# A developer's own site must never be the one under test.
for name in ("DATABASE_URL", "REDIS_URL", "SPACEWARS_URL", "SPACEWARS_DEBUG", "EMAIL_HOST", "PORT"):
    os.environ.pop(name, None)
if url := os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = url

from spacewars.settings import *  # noqa: E402, F403
from spacewars.settings import CHECKOUT, DATA, DATABASES, TEMPLATES  # noqa: E402

if not url:
    # A file, since threads that share an in-memory database do not lock as real ones do.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would index every static file
TEMPLATES[1]["DIRS"] = [CHECKOUT / "tests" / "templates"]
