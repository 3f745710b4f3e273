"""Doing imports in slices, so that a long one holds up neither the computer's turns nor another import.

An import's place is kept in the memory of the worker that holds it. If that worker dies, another begins it again.
"""

import logging
import os
import secrets
import time
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.http import Http404
from django.utils import timezone

from battles.engine.errors import FormatError, Refusal
from battles.imports import uploads
from battles.imports.work import Result, work_for
from battles.lib.progress import Work
from battles.models import Import
from battles.spreadsheets.sheet import SheetError

logger = logging.getLogger(__name__)
SLICE_SECONDS = 0.5
SWEEP_SECONDS = 1.5  # of each two
CLAIM = timedelta(minutes=2)  # after which a worker is taken to have died
UNCONFIRMED_FOR = timedelta(days=1)
RUN = secrets.token_hex(4)
paused: dict[tuple[int, str], Work[Result]] = {}  # by the import's id and status


def run() -> None:
    stop_at = time.monotonic() + SWEEP_SECONDS
    if paused:
        _drop_what_is_over()
    while time.monotonic() < stop_at and (job := _claim()):
        _advance(job, min(time.monotonic() + SLICE_SECONDS, stop_at))


def prune() -> None:
    stale = Import.objects.filter(status=Import.Status.HELD, created_at__lt=timezone.now() - UNCONFIRMED_FOR)
    for job in stale:
        uploads.discard(job)
        job.delete()


def _me() -> str:
    return f"{RUN}{os.getpid():x}"


def _mine() -> QuerySet[Import]:
    return Import.objects.filter(status__in=Import.ACTIVE, worker=_me())


def _drop_what_is_over() -> None:
    """Such as one that is now being undone."""
    for key in paused.keys() - set(_mine().values_list("pk", "status")):
        paused.pop(key).close()


def _claim() -> Import | None:
    """The one that has waited longest. Of two workers, only one finds it still free."""
    now = timezone.now()
    free = Import.objects.filter(Q(worker=_me()) | Q(held_until__lte=now), status__in=Import.ACTIVE)
    pk = free.order_by("held_until").values_list("pk", flat=True).first()
    if pk is None or not free.filter(pk=pk).update(worker=_me(), held_until=now + CLAIM):
        return None
    return Import.objects.filter(pk=pk).first()


def _advance(job: Import, until: float) -> None:
    key = job.pk, job.status
    work = paused.pop(key, None) or work_for(job)
    try:
        progress = next(work)
        while time.monotonic() < until:
            progress = next(work)
    except StopIteration as end:
        status = Import.Status.UNDONE if job.status == Import.Status.UNDOING else Import.Status.DONE
        _end(job, status, **end.value._asdict())
    except SheetError as error:
        _end(job, Import.Status.REFUSED, notes=list(error.faults))
    except FormatError as error:
        _end(job, Import.Status.REFUSED, notes=[f"{str(error)[:1000]}."])
    except Refusal as refusal:
        _end(job, Import.Status.FAILED, notes=[str(refusal)])
    except Http404:
        _end(job, Import.Status.FAILED, notes=["Whoever sent it is no longer a GM, or a thread has been deleted."])
    except Exception:
        logger.exception("Import %s failed", job.pk)
        _end(job, Import.Status.FAILED, notes=["The site failed. Send the file again: nothing is added twice."])
    else:
        paused[key] = work
        _as_it_was(job).update(stage=progress.stage, percent=progress.percent)


def _as_it_was(job: Import) -> QuerySet[Import]:
    return _mine().filter(pk=job.pk, status=job.status)


def _end(job: Import, status: str, **fields: Any) -> None:
    if _as_it_was(job).update(status=status, stage="", held_until=timezone.now(), **fields):
        uploads.discard(job)
