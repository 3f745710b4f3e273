"""Every small way of breaking the rules that `make mutants` may try."""

import ast
from collections import Counter
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
GAMES = ("ships/rules", "ships/boarding", "ground/rules")
# The rest of the engine reads, stores and prints battles, or serves the computer captains.
ENGINE = (
    *("armoury", "dice", "endings", "events", "fleet", "forking", "grammar"),
    *("names", "orders", "protocol", "questions", "rehearsing", "resolution", "squares"),
)
# No rule says what a computer captain should choose, how a card is worded, or what a stock ship carries.
OPINIONS = {
    *("aiming", "appraisal", "captain", "dodging", "fire_control", "foresight", "launching"),
    *("outlook", "power/bridge", "strategy", "styles", "teamwork"),
}
WORDING = {"cards", "salvos", "wording"}
SAMPLE_SHIPS = {"stock"}

PAIRS = [
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.FloorDiv),
    (ast.And, ast.Or),
]
OPERATORS = dict(PAIRS) | {new: old for old, new in PAIRS} | {ast.Div: ast.Mult, ast.Mod: ast.FloorDiv}
FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}
NEVER_RUN_IN_PLAY = {"annotation", "returns", "decorator_list"}


class Mutant(NamedTuple):
    path: str
    site: int  # among the file's `sites`
    change: int  # among the site's `changes`
    line: int
    name: str  # has no line number, so that it outlasts edits elsewhere in the file


class Site(NamedTuple):
    node: ast.AST
    parent: ast.AST
    field: str

    def put(self, new):
        ast.fix_missing_locations(ast.copy_location(new, self.node))
        held = getattr(self.parent, self.field)
        if isinstance(held, list):
            held[held.index(self.node)] = new
        else:
            setattr(self.parent, self.field, new)


def paths():
    left_out = OPINIONS | WORDING | SAMPLE_SHIPS
    found = [path for game in GAMES for path in sorted((ROOT / game).rglob("*.py"))]
    kept = [path for path in found if not {path.stem, f"{path.parent.name}/{path.stem}"} & left_out]
    return [path.relative_to(ROOT).as_posix() for path in kept] + [f"battles/engine/{name}.py" for name in ENGINE]


def parse(path):
    return ast.parse((ROOT / path).read_text(encoding="utf-8"))


def sites(parent):
    """Inner expressions come before those that hold them."""
    for field, held in ast.iter_fields(parent):
        is_class_option = isinstance(parent, ast.ClassDef) and field == "keywords"
        if field in NEVER_RUN_IN_PLAY or is_class_option:
            continue
        for node in held if isinstance(held, list) else [held]:
            if isinstance(node, ast.AST) and not isinstance(node, ast.pattern):
                yield from sites(node)
                site = Site(node, parent, field)
                if changes(site):
                    yield site


def changes(site):
    """What could stand in the place of this node."""
    node = site.node
    match node:
        case ast.Compare(left, operators, others):
            return [
                ast.Compare(left, [*operators[:at], OPERATORS[type(old)](), *operators[at + 1 :]], others)
                for at, old in enumerate(operators)
            ]
        case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
            return [ast.BinOp(left, OPERATORS[type(operator)](), right)]
        case ast.AugAssign(target, operator, value) if type(operator) in OPERATORS:
            return [ast.AugAssign(target, OPERATORS[type(operator)](), value)]
        case ast.BoolOp(operator, values):
            return [ast.BoolOp(OPERATORS[type(operator)](), values)]
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            return [operand]
        case ast.Constant(bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(int(value) | float(value)):
            return [ast.Constant(value + 1)]
        case ast.Call(ast.Name(name), arguments, keywords) if name in FUNCTIONS:
            return [ast.Call(ast.Name(FUNCTIONS[name], ast.Load()), arguments, keywords)]
    is_condition = site.field in ("test", "ifs")
    return [ast.UnaryOp(ast.Not(), node)] if is_condition else []


def population():
    mutants = []
    for path in paths():
        lines = (ROOT / path).read_text(encoding="utf-8").splitlines()
        seen = Counter()
        for number, site in enumerate(sites(parse(path))):
            line = site.node.lineno
            for change, new in enumerate(changes(site)):
                name = f"{lines[line - 1].strip()}  @{site.node.col_offset} → {ast.unparse(new)}"
                seen[name] += 1
                mutants.append(Mutant(path, number, change, line, f"{path} {name} #{seen[name]}"))
    return mutants


def mutated(mutant):
    """Its module's code."""
    tree = parse(mutant.path)
    site = list(sites(tree))[mutant.site]
    site.put(changes(site)[mutant.change])
    return compile(tree, ROOT / mutant.path, "exec")


def probed(path):
    """The module's code, with a call to `mutant_probe` before each site."""
    tree = parse(path)
    for number, site in enumerate(list(sites(tree))):
        probe = ast.Call(ast.Name("mutant_probe", ast.Load()), [ast.Constant(f"{path}:{number}")], [])
        if isinstance(site.node, ast.AugAssign):
            site.put(ast.If(ast.UnaryOp(ast.Not(), probe), [site.node], []))
        else:
            site.put(ast.BoolOp(ast.Or(), [probe, site.node]))
    return compile(tree, ROOT / path, "exec")
