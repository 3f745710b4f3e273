"""`spacewars check-ships`: read a list of ship classes as the import page would, with no database."""

import json
import sys
from argparse import Namespace

from django.conf import settings

from battles.spreadsheets.reading import read
from battles.spreadsheets.sheet import FILE_BYTES, MOST_ENTRIES, SheetError
from ships.power.classes.fields import LAYOUT
from spacewars.commands.streams import print_all, read_file


def run(arguments: Namespace) -> int:
    if not settings.configured:
        settings.configure(USE_I18N=False)  # the site's own settings would make its data folder
    prefix = f"spacewars check-ships: {arguments.file}:"
    try:
        reading = read(read_file(arguments.file, FILE_BYTES), LAYOUT, encoding=arguments.encoding)
    except (OSError, SheetError) as error:
        for fault in error.faults if isinstance(error, SheetError) else [error.strerror]:
            print(prefix, fault, file=sys.stderr)
        return 2
    is_too_long = len(reading.rows) > MOST_ENTRIES
    too_long = [f"A campaign’s list can have {MOST_ENTRIES} classes."] if is_too_long else []
    for note in reading.notes + too_long:
        print(prefix, note, file=sys.stderr)
    defaults = {
        column.name: None if column.required else column.field.clean(column.field.initial) for column in LAYOUT.columns
    }
    classes = ",\n".join(f"  {json.dumps(defaults | row.values, ensure_ascii=False)}" for row in reading.rows)
    print_all(f"[\n{classes}\n]")
    return 0
