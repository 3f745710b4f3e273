from pathlib import Path

from django.apps import AppConfig

from battles import games


class WarConfig(AppConfig):
    name = "battles.war"

    def ready(self) -> None:
        # These import models, which exist only now.
        from battles.war import hooks
        from battles.war.battle_hooks import Rosters
        from battles.war.hands import HANDS
        from battles.war.orders import cargo, claims, journeys, prisoners

        hooks.register(
            chapter=("The war", Path(__file__).parent / "rulebook.md"),
            kinds=[HANDS],
            war_orders=[journeys.Travel, cargo.Transfer, prisoners.Convert, prisoners.Release, claims.Claim],
            figures=[*journeys.FIGURES, prisoners.CONVERSION_HOURS, prisoners.CONVERTS, claims.CLAIM_HOURS],
        )
        games.BATTLE_HOOKS.append(Rosters())
