"""Samples, spoiled by seeded chance."""

import json
import os
import random

TIMES = int(os.environ.get("FUZZ") or 1)
SCRAPS = [
    *"\x00\x1b\t\n\r \u00a0\u200b\u2028\ufeff\ud83d\"'`“”\\/[]{}()<>=:;,.-–|#*×x0179²٣Ⅷ½ßİǅé\u0301😀",
    *("9" * 5000, "-1", "1e999", "A0", "ZZ99", "a1:t20", "A1-A1", " x0", " x1000", " at ", "{n}", "```", "ask gm "),
]
ODD = [None, True, -1, 0, 1, 2, 1.5, 1e308, float("nan"), 10**6, 10**30, "", " ", "x", "\0", "A1", "x" * 600]
ODD += [[], [[]], [0], [""], [None], {}, {"": {}}, {"x": 1}]


def mangled_texts(samples, count):
    chance = random.Random(samples[0])
    for _ in range(count * TIMES):
        text = chance.choice(samples)
        for _ in range(chance.choice([1, 1, 2, 5])):
            start = chance.randint(0, len(text))
            end = start + chance.choice([0, 0, 1, 1, 3, 20])
            piece = chance.choice([chance.choice(SCRAPS)] * 3 + ["", text[start:end].swapcase(), text[start:end] * 99])
            text = text[:start] + piece + text[end:]
        yield text


def mangled_tables(table, count, forge=lambda table: table):
    """As JSON, each with one value changed for an odd one or for another of its own, or taken out."""
    chance, clean = random.Random(len(table["post"])), json.dumps(table)
    for _ in range(count * TIMES):
        spoilt = json.loads(clean)
        places = list(_places(spoilt))
        # By name first, or a field that one post has would hardly ever be chosen.
        name = chance.choice(sorted({path for path, _, _ in places}))
        (_, node, key), (_, other, its_key) = (chance.choice([p for p in places if p[0] == name]) for _ in range(2))
        if chance.random() < 0.1:
            del node[key]
        else:
            node[key] = json.loads(json.dumps(other[its_key])) if chance.random() < 0.2 else chance.choice(ODD)
        yield json.dumps(forge(spoilt)).encode()


def _places(node, path=""):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        inner = f"{path}/{key if isinstance(key, str) else ''}"
        yield inner, node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key], inner)


def outcomes(read, samples, refusal):
    """Both must happen, or the mangling is too gentle or too rough to test anything."""
    seen = set()
    for sample in samples:
        try:
            read(sample)
            seen.add("read")
        except refusal:
            seen.add("refused")
        except Exception as error:
            raise AssertionError(f"crashed on {sample!r:.2000}") from error
    return seen
