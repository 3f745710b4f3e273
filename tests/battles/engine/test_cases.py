"""Worked cases, one or more for each numbered rule. A title names the rule and the reading chosen.

A case is a battle file laid over a base: its file's own, or that of the file named by `extends`. `dice` and `options`
are merged, `change` patches ships by name, and `add` brings more. The case and each post may carry `expect` (facts),
`refused` (a rule id, or a list of acceptable ones) and `says` (words of the refusal or of the report).
"""

import re

import pytest

from tests.support.battle_files import play
from tests.support.contracts import CONTRACTS
from tests.support.scenes import FOLDER, laid_over, read_cases

CHECKS = {"title", "expect", "refused", "says"}
CASES = [laid_over(path.name, case) for path in sorted(FOLDER.glob("*.toml")) for case in read_cases(path.name)["case"]]


def unchecked(table):
    return {key: value for key, value in table.items() if key not in CHECKS}


def in_any_order(facts):
    return {name: sorted(value) if isinstance(value, list) else value for name, value in facts.items()}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
def test_case(case):
    posts = case.get("post", [])
    file = unchecked(case) | {"post": [unchecked(post) for post in posts]}
    for step, played in zip([case, *posts], play(file), strict=True):
        report = str(played.refusal or "") + " ".join(f"{event.text}." for event in played.events)
        place = f"post {played.number}: {report}"
        wanted = step.get("refused")
        assert (played.refusal and played.refusal.rule) in (wanted if isinstance(wanted, list) else [wanted]), place
        expected = in_any_order(step.get("expect", {}))
        assert in_any_order({name: played.facts.get(name) for name in expected}) == expected, place
        assert step.get("says", "") in report, place


def test_every_case_checks_something():
    def checks(case):
        return any(step.keys() & {"expect", "refused", "says"} for step in [case, *case.get("post", [])])

    assert [case["title"] for case in CASES if not checks(case)] == []


@pytest.mark.parametrize("rules", CONTRACTS)
def test_every_rule_has_a_case(rules):
    covered = {re.match(r"\w+", case["title"])[0] for case in CASES if case["rules"] == rules}
    assert set(CONTRACTS[rules].rule_ids) <= covered
