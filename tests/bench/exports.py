"""Time and memory of exports, `verify` and import: `python -m tests.bench.exports [POSTS]`.

The battle is a power duel, posted through the rules service. Every post has some 300 characters of story, and three
in four have orders. Each export is made at a tenth of the length and at the whole.
"""

import sys
import tracemalloc
from time import perf_counter, process_time

from tests.fixtures.site import throwaway_site

STORY = "The deck shook, and **Captain Reyes** held on to the rail. [i]Again[/i], she said, and the guns answered. " * 3


def timed(work):
    wall, cpu = perf_counter(), process_time()
    result = work()
    return result, f"{perf_counter() - wall:5.1f} s ({process_time() - cpu:5.1f} s of CPU)"


def peak(work):
    tracemalloc.start()
    work()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{most / 2**20:4.1f} MB"


def main(length):
    with throwaway_site() as (cast, clock):
        from battles.engine.battle_file import read_battle_file
        from battles.exports.formats import FORMATS, Options, write
        from battles.exports.verifying import verify
        from spacewars.commands.referee import RULE_SETS
        from tests.support.cast import post, viewer
        from tests.support.played import archive, exported, imported

        tough = {"hull": 1_000_000, "system_hp": 1_000_000, "crew": 1_000_000}
        thread = cast.duel(tough, tough, accuracy="dice")

        def export_all():
            print(f"{viewer(None, thread).thread.length:,} posts")
            for key in FORMATS:

                def size(key=key):
                    return sum(map(len, write(viewer(None, thread), key, Options())))

                written, took = timed(size)
                print(f"  {key:<9}{took}  {written / 2**20:5.1f} MB written, at most {peak(size)} held", flush=True)

        for number in range(1, length + 1):
            user, target = (cast.ada, "Raptor") if number % 2 else (cast.kor, "Enterprise")
            post(user, thread, "" if number % 8 in (0, 3) else f"fire beam 4 at {target} x3", STORY)
            clock.wait(minutes=15, tick=False)
            if number == length // 10:
                export_all()
        archive(cast, thread)
        export_all()
        data = exported(None, thread)
        verdict, took = timed(lambda: verify(read_battle_file(data, RULE_SETS)))
        assert verdict.tampered is None
        print(f"  verify   {took}\n  import   {timed(lambda: imported(data, cast.campaign))[1]}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
