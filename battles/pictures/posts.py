"""Pictures in posts. Each belongs to the first of its owner's posts to show it, and has that post's audience."""

from django import forms
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from battles.engine.errors import Refusal
from battles.models import Post, Thread
from battles.pictures import store
from battles.pictures.encoding import FILE_BYTES, Shape
from battles.pictures.models import Picture
from battles.prose.pictures import keys_in, written

IN_A_POST = Shape(1600)


def attached(request: HttpRequest, text: str) -> str:
    """A draft's text, with the picture that was sent beside it, if any, kept and written in at the end."""
    upload = request.FILES.get("picture")
    if upload is None:
        if "attach" in request.POST:
            raise Refusal("", "Choose a picture to attach")
        return text
    picture = Picture(owner_id=request.user.pk, alt=store.described(request.POST.get("alt", "")) or "A picture")
    if token := request.POST.get("token") or request.POST.get("csrfmiddlewaretoken"):
        # The same form sent twice must come to the same words, or it would be two posts.
        sent = f"{request.user.pk}:{token}:".encode() + upload.read(FILE_BYTES)
        picture.key = salted_hmac("picture", sent, algorithm="sha256").hexdigest()[:16]
        upload.seek(0)
    address = store.keep(picture, upload, IN_A_POST).get_absolute_url()
    return text if address in text else f"{text.rstrip()}\n\n{written(picture.alt, address)}".lstrip("\n")


def attach_to(form: forms.BaseForm, request: HttpRequest) -> bool:
    """`attached`, for a form with a `text`. False if the form is only to be shown again."""
    data = request.POST.copy()
    form.data, form.is_bound = data, True
    try:
        data["text"] = attached(request, request.POST.get("text", ""))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    return "attach" not in request.POST


def tie_pictures(instance: Post, **_: object) -> None:
    """As a post is saved. What an edit takes out is loose again, and so its owner's alone."""
    private = instance.load_private_lines()
    keys = keys_in(private.html_for(lambda passage: True) if private else instance.html)
    if instance.edited_at or instance.private_version > 1:
        Picture.objects.filter(post=instance).exclude(key__in=keys).update(post=None, loose_since=timezone.now())
    if keys and instance.thread.kind == Thread.Kind.LORE:
        # A page's pictures go with its latest version, whoever first added them.
        Picture.objects.filter(key__in=keys, post__thread=instance.thread).update(post=instance)
    if keys and instance.author_id:
        loose = Picture.objects.filter(key__in=keys, owner_id=instance.author_id, loose_since__isnull=False)
        loose.update(post=instance, loose_since=None)
