from django.db import models

from battles.models import Post


class PostWords(models.Model):
    """A post's text as `words.words_of` has it, with a space before and after each word."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="indexed")
    words = models.TextField()

    class Meta:
        verbose_name_plural = "post words"

    def __str__(self) -> str:
        return f"Words of post {self.post_id}"


class ReportWords(models.Model):
    """The same, of what every reader is told of a post's Action. Beat writes it, so that no post waits for it."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="reported")
    words = models.TextField()

    class Meta:
        verbose_name_plural = "report words"

    def __str__(self) -> str:
        return f"Report of post {self.post_id}"
