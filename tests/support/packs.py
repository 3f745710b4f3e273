"""The stock pack, and a GM who imports and exports packs."""

from battles.packs.file import STOCK_FOLDER
from tests.support.cast import signed_in
from tests.support.pages import Page
from tests.support.played import run_imports, upload

STOCK_PACK = STOCK_FOLDER / "cinder-reach.toml"


def preview(gm, campaign, data):
    return upload(signed_in(gm), campaign, data.encode() if isinstance(data, str) else data, "pack.toml", to="pack/")


def confirm(gm, previewed):
    client, address = signed_in(gm), previewed.request["PATH_INFO"]
    buttons = Page(previewed).find("button", name="confirm")
    client.post(address, {"confirm": buttons[0]["value"] if buttons else ""})
    run_imports()
    return Page(client.get(address))


def bring_in(gm, campaign, data):
    return confirm(gm, preview(gm, campaign, data))


def pack_of(gm, campaign):
    return signed_in(gm).get(f"/campaigns/{campaign.pk}/pack.toml").text
