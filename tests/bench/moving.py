"""Old threads moved in and out again, each on a process of its own so that its memory can be read."""

import csv
import resource
from tempfile import TemporaryFile
from time import perf_counter

from django.core.files import File

from battles.exports import formats
from battles.forum import members
from battles.imports import runner, uploads
from battles.models import Campaign, Import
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
