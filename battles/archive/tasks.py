from celery import shared_task

from battles.archive import indexing


@shared_task
def file_battles() -> None:
    """The archive's page files the latest for itself. This keeps the rest from piling up."""
    indexing.catch_up(seconds=10)
