from contextlib import suppress
from threading import Event

import pytest
from django.db import transaction
from filelock import FileLock, Timeout

from battles.models import Campaign
from tests.support.concurrency import at_once
from tests.support.services import eventually


@pytest.mark.django_db(transaction=True)
def test_a_writer_that_waits_goes_before_the_next_transaction_of_a_busy_one(cast, settings):
    turnstile, begun = FileLock(settings.DATA / "write-queue.lock"), Event()

    def someone_waits():
        with suppress(Timeout), turnstile.acquire(timeout=0):
            return False
        return True

    def busy():
        with transaction.atomic():
            begun.set()
            eventually(someone_waits, seconds=20, pause=0.01)
        with transaction.atomic():
            return Campaign.objects.get().name

    def waiting():
        begun.wait()
        Campaign.objects.update(name="In between")

    assert at_once(busy, waiting)[0] == "In between"
