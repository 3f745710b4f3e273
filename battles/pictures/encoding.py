"""An upload becomes a new WebP of its pixels alone: upright, in sRGB, no larger than is needed."""

import io
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from battles.engine.errors import Refusal

FILE_MEGABYTES = 40
FILE_BYTES = FILE_MEGABYTES * 1024 * 1024
MOST_PIXELS = 52_000_000  # a phone's “50 megapixels”
MOST_JPEG_PIXELS = 210_000_000  # a phone's JPEG is read at an eighth of its width
MOST_SCANS = 200  # a progressive JPEG has about ten, and each is a pass over every pixel
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
WANTED = "Use a JPEG, HEIC, PNG, WebP, GIF or AVIF"
OTHER_FILES = {
    rb"(?s).{0,300}<svg": "an SVG drawing",
    rb"II\*\x00|MM\x00\*": "a TIFF",
    rb"BM": "a BMP",
    rb"%PDF": "a PDF",
    rb"\Z": "empty",
}
TOO_MANY_PIXELS = f"A picture can have {MOST_PIXELS // 10**6} million pixels"

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = MOST_JPEG_PIXELS
_one_at_a_time = Lock()  # the largest takes some 400 MB while it is open


@dataclass(frozen=True)
class Shape:
    side: int  # the longest, in pixels
    square: bool = False


@dataclass(frozen=True)
class Encoded:
    data: bytes
    width: int
    height: int


def encode(data: bytes, shape: Shape) -> Encoded:
    if len(data) > FILE_BYTES:
        raise Refusal("", f"A picture can be {FILE_MEGABYTES} MB, and this is more. Save a smaller copy of it")
    try:
        with _one_at_a_time, warnings.catch_warnings(action="ignore"):  # of sizes and damage, which are refused by name
            image = _pixels(_opened(data), shape)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal("", f"{TOO_MANY_PIXELS}, and this has far more") from None
    except Exception:  # each decoder fails in its own ways
        raise Refusal("", "That picture is damaged or cut short. Save it again") from None
    out = io.BytesIO()
    image.save(out, "WEBP", quality=85)
    return Encoded(out.getvalue(), *image.size)


def _opened(data: bytes) -> Image.Image:
    """Only the header has been read when this returns."""
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        kind = next((kind for start, kind in OTHER_FILES.items() if re.match(start, data)), "not a picture")
        raise Refusal("", f"That file is {kind}. {WANTED}") from None
    is_jpeg = image.format in ("JPEG", "MPO")
    most_pixels = MOST_JPEG_PIXELS if is_jpeg and not image.info.get("progressive") else MOST_PIXELS
    if image.width * image.height > most_pixels:
        raise Refusal("", f"{TOO_MANY_PIXELS}, and this is {image.width:,} × {image.height:,}")
    # The video after a motion photo's end has these bytes by chance, but a phone's photo is never progressive.
    if is_jpeg and image.info.get("progressive") and data.count(b"\xff\xda") > MOST_SCANS:
        raise Refusal("", f"A JPEG can have {MOST_SCANS} scans, and this has more. Save it again")
    return image


def _pixels(image: Image.Image, shape: Shape) -> Image.Image:
    """Of an animation, the first frame."""
    image.draft(None, (shape.side, shape.side))
    image.load()
    with suppress(Exception):  # unreadable EXIF is no reason to refuse the picture
        ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
        image = image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
    elif image.mode not in ("RGB", "CMYK", "L"):
        image = image.convert("RGB")
    if shape.square:
        side = min(shape.side, *image.size)
        image = ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.35))  # faces are high
    else:
        image.thumbnail((shape.side, shape.side), Image.Resampling.LANCZOS)
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, outputMode=mode) or image
    image = image.convert(mode)
    image.info.clear()
    return image
