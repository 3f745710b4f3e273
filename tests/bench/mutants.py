"""Break the rules on purpose, one small change at a time, and count the changes that no rule test notices.

Each mutant lives in a fork, so no source file is touched. It meets only the tests that reach the changed expression,
cheapest first. The tests are called directly, since pytest would take longer to start than most take to fail.
"""

import argparse
import builtins
import gc
import hashlib
import inspect
import itertools
import os
import pickle
import random
import resource
import signal
import sys
import time
import traceback
from collections import defaultdict
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.bench.mutants_population import ROOT, mutated, paths, population, probed
from tests.support.stack import with_room

FOLDERS = ("tests/battles/engine", "tests/ships/rules", "tests/ground/rules")
KEPT = ROOT / ".mutants_cache"
MOST_MEMORY = 2 * 2**30


class Test(NamedTuple):
    seconds: float
    module: str
    number: int  # among the module's `calls`
    reached: frozenset[str]


def in_fork(function, *arguments):
    """What it returns, or None if it ran out of time."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(with_room(function, *arguments), pipe)
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        answer = pipe.read()
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if code == -signal.SIGPROF:
        return None
    if code:
        sys.exit(f"{function.__name__} ended with {code}, so nothing was measured.")
    return pickle.loads(answer)


def import_in_place_of(sources):
    """From now on, each of these paths is imported as the code that its function gives."""
    makers = {str(ROOT / path): make for path, make in sources.items()}
    usual = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda self, name: makers[self.path]() if self.path in makers else usual(self, name)


def import_rules():
    for path in paths():
        import_module(path.removesuffix(".py").removesuffix("/__init__").replace("/", "."))


def import_tests(module):
    """Django is slow to start, and few of the tests need it."""
    try:
        return import_module(module)
    except ImproperlyConfigured:
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        import_module("django").setup()
        return import_module(module)


@cache
def calls(module):
    """Each test with each of its parameters, but for those that need a fixture."""
    found = []
    for name, function in vars(import_tests(module)).items():
        if name.startswith("test_"):
            marks = [mark for mark in getattr(function, "pytestmark", []) if mark.name == "parametrize"]
            for parts in itertools.product(*(parameters(*mark.args) for mark in marks)):
                given = dict(itertools.chain(*parts))
                if given.keys() == inspect.signature(function).parameters.keys():
                    found.append((function, given))
    return found


def parameters(names, rows):
    return [[(names, row)] if isinstance(names, str) else list(zip(names, row, strict=True)) for row in rows]


def forget_results():
    """A remembered result would hide the code that made it."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("ships.rules", "ships.boarding", "ground.rules", "battles.engine")):
            for member in vars(module).values():
                if hasattr(member, "cache_clear"):
                    member.cache_clear()


def survey(modules):
    """The sites that are reached as the rules are imported, and each module's tests. They must all pass."""
    reached = set()
    builtins.mutant_probe = reached.add
    import_in_place_of({path: lambda path=path: probed(path) for path in paths()})
    import_rules()
    at_import, tests = frozenset(reached), {module: [] for module in modules}
    for module in modules:
        for number, (function, given) in enumerate(calls(module)):
            forget_results()
            reached.clear()
            start = time.process_time()
            function(**given)
            tests[module].append(Test(time.process_time() - start, module, number, frozenset(reached)))
    return at_import, tests


def digest(files):
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()


def surveyed():
    """A module of tests is surveyed again only if it, or something that it may lean on, has changed."""
    sources = ("ships.rules", "ships.boarding", "ground.rules", "battles/engine", "tests/support")
    shared = [*Path(__file__).parent.glob("mutants*.py"), *(f for at in sources for f in (ROOT / at).rglob("*.py"))]
    folder = KEPT / digest(shared)
    folder.mkdir(parents=True, exist_ok=True)
    kept = {}
    for file in (file for at in FOLDERS for file in sorted((ROOT / at).glob("test_*.py"))):
        module = ".".join(file.relative_to(ROOT).with_suffix("").parts)
        cases = list((ROOT / "tests/cases").glob("*.toml")) if file.stem == "test_cases" else []
        kept[module] = folder / digest([file, *cases])
    at_import, fresh = in_fork(survey, [module for module, file in kept.items() if not file.exists()])
    for module, tests in fresh.items():
        kept[module].write_bytes(pickle.dumps(tests))
    return at_import, sorted(test for file in kept.values() for test in pickle.loads(file.read_bytes()))


def functions_in(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from functions_in(inner)


def live_functions():
    """By their files. A lambda has no name to find it by, and is swapped with the function that makes it."""
    found = defaultdict(list)
    for function in gc.get_objects():
        if type(function) is FunctionType and function.__code__.co_name != "<lambda>":
            found[function.__code__.co_filename].append(function)
    return found


def swap_in(mutant, functions):
    new = {(code.co_qualname, code.co_firstlineno): code for code in functions_in(mutated(mutant))}
    for function in functions[str(ROOT / mutant.path)]:
        function.__code__ = new[function.__code__.co_qualname, function.__code__.co_firstlineno]


def survives(mutant, tests, functions):
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    if functions:
        swap_in(mutant, functions)
    else:
        import_in_place_of({mutant.path: lambda: mutated(mutant)})
    try:
        # The timer counts processor time, so a busy machine kills nothing.
        signal.setitimer(signal.ITIMER_PROF, 10)
        if not functions:
            import_rules()
        for test in tests:
            signal.setitimer(signal.ITIMER_PROF, 10)
            function, given = calls(test.module)[test.number]
            signal.setitimer(signal.ITIMER_PROF, 2 + 10 * test.seconds)
            function(**given)
    except (Exception, pytest.fail.Exception):
        return False
    return True


def within(seconds, tests):
    totals = itertools.accumulate(test.seconds for test in tests)
    return [test for test, total in zip(tests, totals, strict=True) if total <= seconds]


def survivors(mutants, seconds):
    at_import, tests = surveyed()
    reaching, in_file = defaultdict(list), defaultdict(list)
    for test in tests:
        for site in test.reached:
            reaching[site].append(test)
        for path in {site.partition(":")[0] for site in test.reached}:
            in_file[path].append(test)
    early = [mutant for mutant in mutants if f"{mutant.path}:{mutant.site}" in at_import]
    gc.freeze()
    # These go first, while this process has yet to import the rules. Any test could read a constant.
    for mutant in early:
        folder = mutant.path.rpartition("/")[0]
        near = {test[:3] for path, found in in_file.items() if path.startswith(folder) for test in found}
        chosen = [test for test in tests if test[:3] in near or not test.reached]
        if in_fork(survives, mutant, within(seconds, chosen), None):
            yield mutant
    import_rules()
    for test in tests:
        calls(test.module)
    forget_results()
    gc.unfreeze()
    functions = live_functions()
    gc.freeze()
    for mutant in sorted(set(mutants) - set(early)):
        chosen = within(seconds, reaching[f"{mutant.path}:{mutant.site}"])
        if not chosen or in_fork(survives, mutant, chosen, functions):
            yield mutant


def main():
    parser = argparse.ArgumentParser(prog="make mutants", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=500, help="how many mutants; 0 is all of them")
    parser.add_argument("--under", default="", help="only in files whose paths start so")
    parser.add_argument("--again", type=Path, help="only the survivors in this output of an earlier run")
    parser.add_argument("--seconds", type=float, default=float("inf"), help="of tests for each; more will survive")
    options = parser.parse_args()
    sys.dont_write_bytecode, sys.pycache_prefix = False, str(KEPT / "bytecode")
    mutants = [mutant for mutant in population() if mutant.path.startswith(options.under)]
    total = len(mutants)
    if options.again:
        names = {line.partition(" ")[2] for line in options.again.read_text(encoding="utf-8").splitlines()}
        mutants = [mutant for mutant in mutants if mutant.name in names]
    elif 0 < options.sample < total:
        mutants = sorted(random.Random(options.seed).sample(mutants, options.sample))
    count = 0
    for mutant in survivors(mutants, options.seconds):
        count += 1
        print(mutant.line, mutant.name, flush=True)
    print(f"{count} of {len(mutants)} mutants survived ({count / max(len(mutants), 1):.1%}), out of {total} in all.")


if __name__ == "__main__":
    main()
