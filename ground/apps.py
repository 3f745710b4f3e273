from django.apps import AppConfig

from battles import games


class GroundConfig(AppConfig):
    name = "ground"

    def ready(self) -> None:
        # These import models, which exist only now.
        from battles.packs import sections
        from battles.packs.catalogue_section import CatalogueSection
        from ground.battle.game import DECK_GAME, GROUND_GAME
        from ground.boarding.games import with_boarding
        from ground.maps.pack import MapSection
        from ground.tables.spreadsheet import UNIT_TYPES
        from ground.war.registration import register_troops

        games.register(GROUND_GAME)
        games.register(DECK_GAME)
        for game in with_boarding():
            games.register(game)
        register_troops()
        sections.register(CatalogueSection("ground_unit", UNIT_TYPES), MapSection())
