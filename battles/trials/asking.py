"""Asking for a trial, within the limits."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from itertools import cycle

import msgspec
from django.contrib.auth import get_user_model
from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from battles.engine.dice import Dice
from battles.engine.errors import FormatError, Refusal
from battles.engine.protocol import Table
from battles.engine.simulation import USUAL, Tactics, Tally
from battles.games import Game
from battles.models import Colour
from battles.trials.models import Trial

BATTLES = 200
MOST_AT_ONCE = 2
MOST_A_DAY = 30
TITLE_CHARACTERS = 300


def ask(
    user_id: int,
    game: Game,
    setup: Table,
    *,
    title: str,
    origin: str,
    colours: Mapping[str, str] | None = None,
    tactics: Tactics = USUAL,
) -> Trial:
    """It refuses a setup that could not start. Asking again for one that is still running gives the same trial."""
    try:
        tally = Tally.of(game.rules.seats(game.rules.start(setup, Dice(b"", 0)).state))
    except FormatError as error:
        raise Refusal("", f"That setup cannot be fought: {error}") from None
    spare = cycle([colour for colour in Colour.values if colour not in (colours or {}).values()] or Colour.values)
    with transaction.atomic():
        # The lock on the account keeps two requests from both taking its last place.
        get_user_model().objects.select_for_update().get(pk=user_id)
        mine = Trial.objects.filter(owner_id=user_id)
        running = list(mine.filter(status=Trial.Status.RUNNING))
        for other in running:
            if (other.rules_id, other.setup, other.tactics) == (game.rules.id, setup, tactics):
                return other
        if len(running) >= MOST_AT_ONCE:
            raise Refusal("", f"You have {MOST_AT_ONCE} trials running. Ask again in a minute, when one has finished")
        if mine.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
            raise Refusal("", f"You can run {MOST_A_DAY} trials in 24 hours. “spacewars simulate” has no such limit")
        return Trial.objects.create(
            owner_id=user_id,
            title=Truncator(title).chars(TITLE_CHARACTERS),
            origin=origin,
            rules_id=game.rules.id,
            setup=setup,
            chosen_tactics=msgspec.to_builtins(tactics),
            colours=[(side, (colours or {}).get(side) or next(spare)) for side in tally.wins],
            seed=secrets.randbits(31),
            battles=BATTLES,
            results=msgspec.to_builtins(tally, str_keys=True),
        )


def stop(trial: Trial) -> None:
    Trial.objects.filter(pk=trial.pk, status=Trial.Status.RUNNING).update(status=Trial.Status.STOPPED, state=None)
