"""A player's copy of their data: a zip of JSON files and pictures, written a row at a time."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

import msgspec
from django.apps import apps

from battles.pictures.models import PictureFile
from spacewars.accounts.models import User
from spacewars.accounts.personal_data import PARTS, Part


def write_copy(user: User, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for part in PARTS:
            _write_part(archive, part, user)
        pictures = PictureFile.objects.filter(picture__owner=user).values_list("picture__key", "data")
        for key, data in pictures.iterator(10):
            archive.writestr(f"pictures/{key}.webp", bytes(data), ZIP_STORED)


def _write_part(archive: ZipFile, part: Part, user: User) -> None:
    columns = part.columns()
    rows = apps.get_model(part.model)._base_manager.filter(**{part.owner: user.pk}).order_by("pk")
    if not rows.exists():
        return
    with archive.open(f"{part.name}.json", "w") as member:
        member.write(b"[")
        for index, row in enumerate(rows.values_list(*columns.values()).iterator(200)):
            entry = msgspec.json.format(msgspec.json.encode(dict(zip(columns, row, strict=True))))
            member.write(b",\n" + entry if index else entry)
        member.write(b"]\n")
