from django.apps import AppConfig
from django.core import checks
from django.db.backends.signals import connection_created

from spacewars.hosting import write_queue
from spacewars.hosting.checks import proxies_are_counted
from spacewars.hosting.connections import close_abandoned


class HostingConfig(AppConfig):
    name = "spacewars.hosting"

    def ready(self) -> None:
        checks.register(proxies_are_counted, checks.Tags.security, deploy=True)
        connection_created.connect(close_abandoned)
        connection_created.connect(write_queue.join)
