"""`spacewars import`: add an exported battle to a campaign's archive."""  # noqa: N999 - named for its subcommand

import sys
from argparse import Namespace

import django
from django.conf import settings
from django.db import OperationalError, ProgrammingError

from battles.engine import limits
from battles.engine.errors import FormatError
from battles.engine.names import fold, tidy
from battles.lib.ids import is_id
from battles.lib.progress import finish
from spacewars.commands.streams import read_file


def run(arguments: Namespace) -> int:
    django.setup()
    from battles.exports.importing import import_battle
    from battles.models import Campaign

    wanted = arguments.campaign
    try:
        by_id = Campaign.objects.filter(pk=wanted) if is_id(wanted) else []
        found = list(by_id) or [campaign for campaign in Campaign.objects.all() if fold(campaign.name) == fold(wanted)]
    except (OperationalError, ProgrammingError) as error:
        return _failed(f"the site’s database is not ready ({error}). Has `spacewars serve` been run?", 1)
    if len(found) != 1:
        several = f"several campaigns are called {wanted!r}: give the number in the address of one"
        return _failed(several if found else f"there is no campaign {wanted!r}", 1)
    try:
        thread = finish(import_battle(read_file(arguments.file, limits.BATTLE_FILE_BYTES), found[0]))
    except (OSError, FormatError) as error:
        return _failed(f"{arguments.file}: {error.strerror if isinstance(error, OSError) else error}", 2)
    print(settings.SITE_URL + thread.get_absolute_url())
    return 0


def _failed(why: str, status: int) -> int:
    print(f"spacewars import: {tidy(why)}", file=sys.stderr)
    return status
