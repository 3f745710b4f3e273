from django.apps import AppConfig

from battles import games


class ShipsConfig(AppConfig):
    name = "ships"

    def ready(self) -> None:
        # These import models, which exist only now.
        from battles.packs import sections
        from battles.packs.catalogue_section import CatalogueSection
        from battles.pictures import slots
        from ships.initiative.classes.catalogue import CLASSES as INITIATIVE_HULLS
        from ships.initiative.classes.spreadsheet import INITIATIVE_CLASSES
        from ships.initiative.game import GAME as INITIATIVE
        from ships.power.classes.catalogue import CLASSES as POWER_HULLS
        from ships.power.classes.urls import SHIP_CLASSES
        from ships.power.game import GAME as POWER
        from ships.shipyard.art import DESIGN_ART, GALLERY
        from ships.shipyard.pack_section import DesignSection
        from ships.tiles.game import GAME as TILES
        from ships.war import register_ships

        slots.register(POWER_HULLS.gallery.kind, INITIATIVE_HULLS.gallery.kind, GALLERY.kind, DESIGN_ART)
        games.register(POWER)
        games.register(TILES)
        games.register(INITIATIVE)
        sections.register(CatalogueSection("ship_class", SHIP_CLASSES))
        sections.register(CatalogueSection("initiative_class", INITIATIVE_CLASSES), DesignSection())
        register_ships()
