from celery import shared_task

from battles import budgets
from battles.imports import runner
from battles.referee import sweep


@shared_task
def tick() -> None:
    sweep.run()


@shared_task
def play_computer() -> None:
    sweep.play_computer()


@shared_task
def prune_spending() -> None:
    budgets.prune()


@shared_task
def run_imports() -> None:
    runner.run()


@shared_task
def prune_imports() -> None:
    runner.prune()
