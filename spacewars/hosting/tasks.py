from celery import shared_task

from spacewars.hosting.backups import rotation


@shared_task
def back_up() -> None:
    rotation.make_daily()
