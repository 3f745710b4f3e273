"""`spacewars referee`: play a battle file, with no database."""

import json
import sys
from argparse import Namespace

import ground.rules
import ships.rules
from battles.engine.errors import FormatError
from battles.engine.playback import play_file
from battles.engine.report import as_lines, as_table
from spacewars.commands.streams import open_battle_file, print_all

RULE_SETS = {rules.id: rules for rules in (*ships.rules.RULE_SETS, *ground.rules.RULE_SETS)}


def run(arguments: Namespace) -> int:
    # The whole report is made before any is printed, so that a bad post leaves no half of one.
    try:
        battle = play_file(open_battle_file(arguments.file, RULE_SETS))
        if arguments.json:
            setup, *posts = (json.dumps(as_table(played)) for played in battle)
            report = f'{setup.removesuffix("}")}, "posts": [{", ".join(posts)}]}}'
        else:
            report = "\n".join(as_lines(battle))
    except (OSError, FormatError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(f"spacewars referee: {arguments.file}: {cause}", file=sys.stderr)
        return 2
    print_all(report)
    return 0
