from django.apps import AppConfig
from django.db.models.signals import post_save


class PicturesConfig(AppConfig):
    name = "battles.pictures"

    def ready(self) -> None:
        # These import models, which exist only now.
        from battles.models import Post
        from battles.pictures import posts, slots

        post_save.connect(posts.tie_pictures, Post)
        slots.register(slots.PORTRAIT, slots.EMBLEM, slots.CHARACTER, slots.BANNER)
