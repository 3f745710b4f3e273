import os

from django.core.wsgi import get_wsgi_application

from spacewars.hosting.bodies import with_whole_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spacewars.settings")
django_application = get_wsgi_application()

from battles.threads.poll_queue import with_poll_queue  # noqa: E402 (it needs the models, which are loaded by now)

application = with_poll_queue(with_whole_bodies(django_application))
