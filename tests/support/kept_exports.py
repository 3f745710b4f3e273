"""The kept exports, and ways to alter one."""

import json
from argparse import Namespace

from battles.engine.chain import CHAINED, link
from battles.engine.records import Log
from battles.engine.shapes import shaped
from spacewars.commands import verify
from spacewars.commands.referee import RULE_SETS
from tests.fixtures.add import path_for

FRAME = ("format", "rules", "title", "archive", "dice", "post")


def kept(rules_id="power"):
    return json.loads(path_for(RULE_SETS[rules_id]).read_bytes())


def encoded(table):
    return json.dumps(table).encode()


def first(table, wanted):
    """The first post that is wanted, and its place."""
    return next((place, post) for place, post in enumerate(table["post"], 1) if wanted(post))


def has_dice(post):
    return "dice" in post and post["log"]["kind"] in ("orders", "deadline")


def rechained(table):
    """As a forger who knows the recipe would leave it."""
    head = table["archive"]["commitment"]
    for post in table["post"]:
        log = shaped(post["log"], Log)
        fields = {name: getattr(log, name) for name in CHAINED if name != "orders"} | {"orders": post.get("orders", "")}
        if log.kind == "start":
            fields["detail"] = {"setup": {name: value for name, value in table.items() if name not in FRAME}}
        head = post["log"]["hash"] = link(head, fields)
    table["archive"]["final_hash"] = head
    return table


def verified(table, tmp_path, capsys):
    """The command's exit code, and all that it printed."""
    (path := tmp_path / "battle.json").write_bytes(encoded(table))
    return verify.run(Namespace(file=str(path))), "".join(capsys.readouterr())
