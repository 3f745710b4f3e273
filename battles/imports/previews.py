"""What a held pack would change."""

from battles.engine.errors import FormatError
from battles.imports import uploads
from battles.models import Import
from battles.packs import file as packs
from battles.packs.sections import Change


def changes_of(job: Import, gm_id: int) -> dict[str, list[Change]] | None:
    """None if it is not a held pack. One that has a fault is refused, and so is held no longer."""
    if job.status != Import.Status.HELD or job.kind != Import.Kind.PACK:
        return None
    try:
        with uploads.opened(job) as file:
            return packs.judge(packs.read(file.read()), job.campaign_id, gm_id)
    except FormatError as error:
        held = Import.objects.filter(pk=job.pk, status=Import.Status.HELD)
        if held.update(status=Import.Status.REFUSED, notes=[f"{str(error)[:1000]}."]):
            uploads.discard(job)
        job.refresh_from_db()
        return None
