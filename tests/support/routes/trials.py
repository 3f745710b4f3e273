from battles.games import GAMES
from battles.trials.asking import ask
from tests.support.routes.route import ACTS, GM_ACTS, OWNER, OWNER_ACTS, WRONG_METHOD, Route

ROUTES = {
    "muster-trial": Route("muster", WRONG_METHOD, GM_ACTS),
    "scenario-trial": Route("campaign", WRONG_METHOD, GM_ACTS, query="?rules=power&scenario=border-duel"),
    "design-trial": Route("design", WRONG_METHOD, ACTS, {"against": "stock-wasp"}),
    "trial": Route("trial", OWNER, OWNER_ACTS),
}


def targets(cast, kind):
    game = GAMES["power"]
    trial = ask(cast.ada.pk, game, game.scenarios["border-duel"].setup, title="Border duel", origin="/")
    return {"trial": [([trial.key], "own", ["0" * 16])]}
