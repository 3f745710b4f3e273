"""What the contract suite needs to know of each rule set. Each has a module here, named for its rules id."""

from importlib import import_module

from spacewars.commands.referee import RULE_SETS

COMMON_PAGE = "battles/rulebook/common.md"
CONTRACTS = {rules_id: import_module(f"{__name__}.{rules_id}").CONTRACT for rules_id in RULE_SETS}
