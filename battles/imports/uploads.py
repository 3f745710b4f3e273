"""Keeping a file for a worker, and giving it back."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.db import transaction

from battles.engine.errors import Refusal
from battles.engine.names import tidy
from battles.models import Campaign, Import
from battles.models.campaigns import lock_campaign

PIECE_BYTES = 2**20


def receive(campaign: Campaign, gm_id: int, kind: str, file: "File[Any]", options: Mapping[str, Any]) -> Import:
    """It is held until it is started. A second click on the button gets the import that the first made."""
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    if twin := campaign.imports.filter(digest=digest.hexdigest(), status=Import.Status.RUNNING).first():
        return twin
    _require_idle(campaign)
    name = tidy(file.name or "")[-120:] or "A file"
    job = campaign.imports.create(gm_id=gm_id, kind=kind, name=name, digest=digest.hexdigest(), options=options)
    file.seek(0)
    while piece := file.read(PIECE_BYTES):
        job.pieces.create(data=piece)
    return job


@transaction.atomic
def start(job: Import) -> None:
    campaign = lock_campaign(job.campaign_id)
    held = campaign.imports.filter(pk=job.pk, status=Import.Status.HELD)
    if held.exists():
        _require_idle(campaign)
        held.update(status=Import.Status.RUNNING)


@transaction.atomic
def start_undoing(job: Import) -> None:
    campaign = lock_campaign(job.campaign_id)
    job.refresh_from_db()
    if job.can_be_undone:
        _require_idle(campaign, but=job.pk)
        campaign.imports.filter(pk=job.pk).update(status=Import.Status.UNDOING, stage="", percent=0)


@contextmanager
def opened(job: Import) -> Iterator[IO[bytes]]:
    with TemporaryFile() as file:
        for key in list(job.pieces.order_by("pk").values_list("pk", flat=True)):
            file.write(job.pieces.get(pk=key).data)
        file.seek(0)
        yield file


def discard(job: Import) -> None:
    for key in list(job.pieces.values_list("pk", flat=True)):
        job.pieces.filter(pk=key).delete()


def _require_idle(campaign: Campaign, but: int = 0) -> None:
    if campaign.imports.filter(status__in=Import.ACTIVE).exclude(pk=but).exists():
        raise Refusal("", "Another import is under way in this campaign. Send this one when it has finished")
