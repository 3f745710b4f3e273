"""What each kind of import does. Any of them can be run again from the start, and adds nothing twice."""

from typing import NamedTuple

from django.urls import reverse

from battles.engine.wording import counted
from battles.exports.importing import import_battle
from battles.forum import audit
from battles.imports import uploads
from battles.imports.posts import undoing, writing
from battles.lib.progress import Work
from battles.models import Import
from battles.packs import file as packs
from battles.packs import saving


class Result(NamedTuple):
    notes: list[str]
    address: str = ""


def work_for(job: Import) -> Work[Result]:
    if job.status == Import.Status.UNDOING:
        return _undo(job)
    return {"posts": _posts, "battle": _battle, "pack": _pack}[job.kind](job)


def _posts(job: Import) -> Work[Result]:
    with uploads.opened(job) as file:
        notes = yield from writing.import_posts(job, file)
    audit.record(job.campaign, job.gm_id, "imported old threads")
    return Result(notes, job.campaign.get_absolute_url())


def _undo(job: Import) -> Work[Result]:
    yield from undoing.undo(job)
    return Result(["Its posts are gone. Any that were edited here are kept, and so are replies."])


def _battle(job: Import) -> Work[Result]:
    with uploads.opened(job) as file:
        thread = yield from import_battle(file.read(), job.campaign, job.gm_id)
    return Result([f"“{thread.title}” is in this campaign’s archive."], thread.get_absolute_url())


def _pack(job: Import) -> Work[Result]:
    with uploads.opened(job) as file:
        pack = packs.read(file.read())
    judged = packs.judge(pack, job.campaign_id, job.gm_id or 0)
    due = [change for changes in judged.values() for change in changes if change.save]
    yield from saving.save(job.campaign, job.gm_id or 0, due)
    done = f"“{pack}” is imported, with {counted(len(due), 'change')}."
    return Result([done], reverse("armoury", args=[job.campaign_id]))
