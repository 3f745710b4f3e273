"""A sample list of ships, and a GM who imports lists."""

from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.cast import signed_in
from tests.support.pages import Page

SAMPLE = Path(__file__).with_name("ship-classes.csv")


class Importer:
    def __init__(self, gm, campaign, listed="ship-classes"):
        self.client, self.list = signed_in(gm), f"/campaigns/{campaign.pk}/{listed}/"

    def preview(self, data):
        file = SimpleUploadedFile("list.csv", data.encode() if isinstance(data, str) else data)
        return Page(self.client.post(f"{self.list}import/", {"file": file}))

    def confirm(self, preview):
        return Page(self.client.post(f"{self.list}import/", preview.form() | {"source": ""}, follow=True))

    def export(self, kind):
        return self.client.get(f"{self.list}export.{kind}").content
