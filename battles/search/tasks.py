from celery import shared_task

from battles.search import reports


@shared_task
def index_reports() -> None:
    reports.catch_up()
