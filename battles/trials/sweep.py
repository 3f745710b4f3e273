"""Fighting the trials that are due, a short slice of each in turn. No transaction is open while one is fought."""

import logging
import time
from datetime import timedelta

import msgspec
from django.db.models import QuerySet
from django.utils import timezone

from battles.engine.simulation import Fight, Progress, seed_of
from battles.engine.storage import dump_state, load_state
from battles.trials.models import Trial

logger = logging.getLogger(__name__)
SLICE_SECONDS = 0.5
SWEEP_SECONDS = 1.5  # of each two, so that trials never take a whole processor
MOST_SECONDS = 90  # for one trial
CLAIM = timedelta(minutes=1)  # after which a worker is taken to have died
KEPT = timedelta(days=7)


def run() -> None:
    stop_at = time.monotonic() + SWEEP_SECONDS
    while time.monotonic() < stop_at and (trial := _claim()):
        try:
            _fight(trial, min(time.monotonic() + SLICE_SECONDS, stop_at))
        except Exception:
            logger.exception("Trial %s failed", trial.pk)
            trial.status, trial.state = Trial.Status.FAILED, None
        changed = {field: getattr(trial, field) for field in ("status", "results", "seconds", "state", "progress")}
        # If it was stopped meanwhile, or given to another worker, this slice is dropped.
        _running().filter(pk=trial.pk, held_until=trial.held_until).update(held_until=timezone.now(), **changed)


def prune() -> None:
    Trial.objects.filter(created_at__lt=timezone.now() - KEPT).delete()


def _running() -> QuerySet[Trial]:
    return Trial.objects.filter(status=Trial.Status.RUNNING)


def _claim() -> Trial | None:
    """The one that has waited longest. Of two workers, only one finds it still due."""
    now = timezone.now()
    due = _running().filter(held_until__lte=now)
    pk = due.order_by("held_until").values_list("pk", flat=True).first()
    if pk is None or not due.filter(pk=pk).update(held_until=now + CLAIM):
        return None
    return Trial.objects.filter(pk=pk).first()


def _fight(trial: Trial, until: float) -> None:
    """A slice can end in the middle of a battle, so that a huge one holds the worker no longer than a small one."""
    began, rules, tally, fight = time.monotonic(), trial.game.rules, trial.tally, None
    if trial.state is not None:
        progress = msgspec.convert(trial.progress, Progress)
        state = load_state(rules, bytes(trial.state))
        fight = Fight(rules, state, seed_of(trial.seed, tally.battles), progress, trial.tactics)
    while tally.battles < trial.battles:
        fight = fight or Fight.begin(rules, trial.setup, trial.seed, tally.battles, trial.tactics)
        if not fight.is_over:
            fight.move()
        if fight.is_over:
            tally.add(fight)
            fight = None
        if time.monotonic() >= until:
            break

    trial.seconds += time.monotonic() - began
    if tally.battles == trial.battles:
        trial.status = Trial.Status.DONE
    elif trial.seconds >= MOST_SECONDS:
        trial.status, fight = Trial.Status.TIMED_OUT, None
    trial.results = msgspec.to_builtins(tally, str_keys=True)
    trial.state = dump_state(rules, fight.state) if fight else None
    trial.progress = msgspec.to_builtins(fight.progress) if fight else {}
