"""A turn, taken by the gestures that a page would send."""

import json

from tests.support.cast import signed_in
from tests.support.pages import HTMX, Page


class Hand:
    """Keeps what the page's script keeps, and reads each answer."""

    def __init__(self, user, thread, **selection):
        self.client, self.address, self.selection = signed_in(user), f"/threads/{thread.pk}/", selection
        self.send("")

    def send(self, gesture, key="", value=""):
        fields = {name: held for name, held in self.selection.items() if held}
        response = self.client.post(f"{self.address}check/", fields | {"gesture": gesture, "key": key, "value": value})
        self.page, self.turn, self.refusal = Page(response), response.context["turn"], response.context["refusal"]
        self.state = json.loads(next(tag["data-state"] for tag in self.page.find("i") if "data-state" in tag))
        self.selection = self.state["selection"]
        return self

    def press(self, key):
        return self.send("press", key)

    def tap(self, *places):
        return self.send("tap", "\n".join(places))

    def choose(self, label):
        item = next(item for item in self.turn.menu.items if item.label.startswith(label))
        return self.send(item.gesture, item.key, item.value)

    def post(self, **more):
        form = {"orders": self.selection["orders"], "unit": self.selection["unit"], "answered": self.state["answered"]}
        return self.client.post(f"{self.address}post/", form | more, headers=HTMX)

    @property
    def lines(self):
        return self.selection["orders"].splitlines()

    @property
    def menu(self):
        return [item.label for item in self.turn.menu.items if not item.is_spent] if self.turn.menu else []

    @property
    def offered(self):
        return [button.label for button in self.turn.buttons if button.is_offered]
