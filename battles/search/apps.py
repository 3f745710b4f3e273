from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save, pre_save


class SearchConfig(AppConfig):
    name = "battles.search"

    def ready(self) -> None:
        from battles.models import Post
        from battles.search import index, names

        post_save.connect(index.follow_post, Post)
        for model in names.NAMED:
            pre_save.connect(names.follow, model)
        post_migrate.connect(index.install, sender=self)
