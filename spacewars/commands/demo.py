"""`spacewars demo`: add the sample campaign, or remove it."""

from argparse import Namespace

import django
from django.conf import settings
from django.core.management import call_command


def run(arguments: Namespace) -> int:
    django.setup()
    call_command("migrate", verbosity=0)
    from battles.practice import sample
    from spacewars.accounts.models import User

    if arguments.remove:
        print("The sample campaign is removed." if sample.remove() else "There is no sample campaign.")
        return 0
    print("Computer captains are playing the sample battles…", flush=True)
    campaign = sample.make(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
    sample.fight_out(campaign)
    print(f"The sample campaign is at {settings.SITE_URL}{campaign.get_absolute_url()}")
    return 0
