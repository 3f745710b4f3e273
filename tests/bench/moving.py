"""Old threads moved in and out again, and packs, each on a process of its own so that its memory can be read."""

import csv
import json
import resource
from tempfile import TemporaryFile
from time import perf_counter

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import connection

from battles.exports import formats
from battles.forum import members
from battles.forum.lore import MOST_PAGES
from battles.imports import runner, uploads
from battles.models import Campaign, Import
from battles.packs import lore
from battles.visibility import book
from spacewars.accounts.models import User

TEXT = '[quote="Zoë"]Hold her steady.[/quote]The deck plates shook as salvo {} went out, and she [i]meant[/i] it. '
AFTER = "Nobody on the bridge spoke until the screen had cleared and the last of the wreck had drifted by. " * 3


def cost_since(began):
    return perf_counter() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def move_in(length):
    gm = User.objects.create_user(f"gm{length}")
    campaign = members.found(Campaign(name=str(length)), gm.pk)
    with TemporaryFile("w+") as file:
        rows = csv.writer(file)
        rows.writerow(["board", "thread", "author", "date", "text"])
        for n in range(length):
            thread = n % (length // 50)
            rows.writerow([thread % 10, f"Scene {thread}", f"Author {n % 97}", 10**9 + n, TEXT.format(n) + AFTER])
        file.flush()
        began = perf_counter()
        job = uploads.receive(campaign, gm.pk, Import.Kind.POSTS, File(file.buffer, "a.csv"), {"read_by": "all"})
    uploads.start(job)
    while Import.objects.filter(status__in=Import.ACTIVE).exists():
        runner.run()
    assert job.posts.count() == length
    return cost_since(began)


def move_out(length):
    campaign, began = Campaign.objects.get(name=str(length)), perf_counter()
    response = formats.download_book(book.of_campaign(None, campaign), "html", formats.Options())
    assert sum(chunk.count(b"The deck plates") for chunk in response) == length
    return cost_since(began)


def largest_pack(hull):
    """Every list of ships and units at its limit, and all the lore. Another `hull` changes all that one pack may."""
    classes = [{"name": f"Class {n}", "hull": hull} for n in range(450)]
    changed = [hull if n < lore.MOST_REPLACED else 0 for n in range(MOST_PAGES)]
    return {
        "pack": 1,
        "ship_class": [entry | {"power": 5, "crew": 5} for entry in classes],
        "initiative_class": classes,
        "design": [{"name": f"Design {n}", "design": ".L.\nBRE" + "H" * (hull % 2)} for n in range(200)],
        "ground_unit": [
            {"name": f"Unit {n}", "kind": "walker", "attack": 1, "range": 1, "hp": hull} for n in range(200)
        ],
        "lore": [{"title": f"Page {n}", "text": f"{mark} {AFTER * 10}"} for n, mark in enumerate(changed)],
    }


def import_packs():
    """The largest pack, and then its changes. For each: the seconds in all, and those of its longest transaction."""
    gm = User.objects.create_user("packer")
    campaign, held, costs = members.found(Campaign(name="Packed"), gm.pk), [], []

    def timed(execute, sql, params, many, context):
        if sql.startswith("BEGIN"):
            since = perf_counter()
            connection.run_on_commit.append((set(), lambda: held.append(perf_counter() - since), False))
        return execute(sql, params, many, context)

    for hull in (50, 51):
        file, began = ContentFile(json.dumps(largest_pack(hull)).encode(), "pack.json"), perf_counter()
        job = uploads.receive(campaign, gm.pk, Import.Kind.PACK, file, {})
        uploads.start(job)
        held.clear()
        with connection.execute_wrapper(timed):
            while Import.objects.filter(status__in=Import.ACTIVE).exists():
                runner.run()
        job.refresh_from_db()
        assert job.status == Import.Status.DONE, job.notes
        costs.append((perf_counter() - began, max(held)))
    return costs
