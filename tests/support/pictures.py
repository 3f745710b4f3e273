import io

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.pictures import posts, store
from battles.pictures.models import Picture
from battles.prose.pictures import written


def saved(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def upload(size=(40, 30), colour="red"):
    return SimpleUploadedFile("ship.png", saved(Image.new("RGB", size, colour)))


def uploaded(user, alt="A red ship"):
    """A picture that is in no post yet, and the line that shows it."""
    picture = store.keep(Picture(owner=user, alt=alt), upload(), posts.IN_A_POST)
    return picture, written(alt, picture.get_absolute_url())
