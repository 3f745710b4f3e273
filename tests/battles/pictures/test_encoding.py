import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms

from battles.engine.errors import Refusal
from battles.pictures.encoding import FILE_BYTES, Shape, encode
from tests.support.pictures import saved

RED, BLUE = (255, 0, 0), (0, 0, 255)


def stored(data, shape=None):
    encoded = encode(data, shape or Shape(100))
    image = Image.open(io.BytesIO(encoded.data))
    assert (image.format, image.size) == ("WEBP", (encoded.width, encoded.height))
    return image


def near(colour):
    return pytest.approx(colour, abs=12)


def halves():
    """Red on the left, blue on the right."""
    image = Image.new("RGB", (80, 40), RED)
    image.paste(BLUE, (40, 0, 80, 40))
    return image


def claiming(width, height):
    """A small PNG whose header says otherwise."""
    data = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "JPEG"), ("CMYK", "JPEG"), ("P", "GIF"), ("P", "PNG"), ("RGBA", "PNG"), ("RGB", "WEBP"), ("RGB", "AVIF")],
)
def test_each_kind_of_picture_keeps_its_colours(mode, kind):
    image = stored(saved(halves().convert(mode), kind)).convert("RGB")
    assert (image.getpixel((10, 20)), image.getpixel((70, 20))) == (near(RED), near(BLUE))


@pytest.mark.parametrize(("mode", "level", "grey"), [("I;16", 32896, 128), ("L", 128, 128), ("1", 1, 255)])
def test_greys_keep_their_level(mode, level, grey):
    assert stored(saved(Image.new(mode, (20, 20), level))).getpixel((5, 5)) == near((grey,) * 3)


def test_transparency_is_kept():
    palette = halves().convert("P")
    keyed = saved(palette, "GIF", transparency=palette.getpixel((0, 0)))
    assert [stored(keyed).getpixel((x, 20))[3] for x in (10, 70)] == [0, 255]
    assert stored(saved(Image.new("LA", (20, 20), (50, 100)))).getpixel((5, 5)) == near((50, 50, 50, 100))


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_becomes_its_first_frame(kind):
    first, second = (Image.new("RGB", (20, 20), colour) for colour in (RED, BLUE))
    image = stored(saved(first, kind, save_all=True, append_images=[second]))
    assert (image.n_frames, image.convert("RGB").getpixel((5, 5))) == (1, near(RED))


def test_a_photo_is_turned_upright_and_loses_all_but_its_pixels():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "home address"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(halves(), "JPEG", exif=exif, icc_profile=profile, comment="home address", xmp=b"home address")
    image = stored(data + b"<script>home address</script>")
    assert (image.size, image.getpixel((20, 10)), image.getpixel((20, 70))) == ((40, 80), near(RED), near(BLUE))
    assert not {"exif", "icc_profile", "xmp"} & image.info.keys()
    assert b"home address" not in encode(data, Shape(100)).data


def test_what_phones_make_is_taken_and_shrunk():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    heic = stored(saved(halves(), "HEIF", exif=exif.tobytes()))
    assert (heic.size, heic.getpixel((20, 10)), heic.getpixel((20, 70))) == ((40, 80), near(RED), near(BLUE))
    motion_photo = saved(Image.new("L", (12_000, 9000)), "JPEG") + b"video\xff\xda" * 600_000
    assert len(motion_photo) > 4 * 2**20
    assert stored(motion_photo, Shape(1600)).size == (1600, 1200)


def test_broken_metadata_does_not_spoil_a_picture():
    assert stored(saved(halves(), "JPEG", exif=b"Exif\0\0nonsense", icc_profile=b"nonsense")).size == (80, 40)


@pytest.mark.parametrize(
    ("size", "shape", "becomes"),
    [
        ((400, 200), Shape(100), (100, 50)),
        ((40, 20), Shape(100), (40, 20)),
        ((9000, 1), Shape(100), (100, 1)),
        ((400, 200), Shape(100, square=True), (100, 100)),
        ((40, 20), Shape(100, square=True), (20, 20)),
    ],
)
def test_a_picture_is_shrunk_to_fit_and_never_enlarged(size, shape, becomes):
    assert stored(saved(Image.new("RGB", size), "JPEG"), shape).size == becomes


REFUSED = {
    "can be 40 MB": saved(halves()) + bytes(FILE_BYTES),
    "52 million pixels, and this is 9,000 × 6,000": claiming(9000, 6000),
    "52 million pixels, and this is 20,000 × 20,000": claiming(20_000, 20_000),
    "52 million pixels, and this has far more": claiming(100_000, 100_000),
    "200 scans": saved(halves(), "JPEG", progressive=True) + b"\xff\xda" * 201,
    "damaged or cut short": saved(Image.effect_noise((80, 80), 50), "JPEG")[:900],
    "an SVG drawing": b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>',
    "a TIFF": saved(halves(), "TIFF"),
    "not a picture": b"<html>Hello</html>",
    "empty": b"",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_refused_is_named(cause):
    with pytest.raises(Refusal, match=cause):
        encode(REFUSED[cause], Shape(100))
