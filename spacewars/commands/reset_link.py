"""`spacewars reset-link`: a password reset for a site that sends no mail."""

import sys
from argparse import Namespace

import django
from django.conf import settings
from django.urls import reverse


def run(arguments: Namespace) -> int:
    django.setup()
    from allauth.account.forms import default_token_generator
    from allauth.account.utils import user_pk_to_url_str

    from battles.lib.users import users_called

    user = next(iter(users_called(arguments.username)), None)
    if user is None:
        print(f"spacewars reset-link: there is no account called {arguments.username!r}", file=sys.stderr)
        return 1
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    print(settings.SITE_URL + reverse("account_reset_password_from_key", kwargs=key))
    return 0
