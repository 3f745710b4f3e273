"""A small war for tests: Earth holds Sol, the Klingons hold Kronos, and Altair lies between."""

from urllib.parse import urlencode

from django.http import QueryDict

from battles.games import GAMES
from battles.referee import gm, muster
from battles.visibility.access import role_in
from battles.war import amending, commands, mustering, places, rulings, sweep
from battles.war.hooks import BATTLE_ADAPTERS, KINDS, WAR_ORDERS
from battles.war.models import Errand, Place, Unit
from tests.support.cast import battle, post, viewer
from tests.support.pages import Page


def filled(form, **changes):
    """What a form would send, left as it is but for these."""
    return QueryDict(urlencode(Page(str(form)).form() | changes, doseq=True), mutable=True)


class War:
    def __init__(self, cast, clock=None):
        self.cast, self.clock, self.campaign = cast, clock, cast.campaign
        self.earth, self.klingon = cast.campaign.factions.all()[:2]
        self.sol = self.place("Sol", 1, 2, self.earth)
        self.altair = self.place("Altair", 4, 2)
        self.kronos = self.place("Kronos", 8, 5, self.klingon)

    def third_faction(self):
        return self.campaign.factions.create(name="Romulan", colour="green")

    def place(self, name, column, row, holder=None):
        return places.chart_place(
            self.cast.gwen.pk, Place(campaign=self.campaign, name=name, column=column, row=row), holder
        )

    def commission(self, kind, name, faction, place, secret=False, **chosen):
        form = KINDS[kind].form(self.campaign, filled(KINDS[kind].form(self.campaign, None), name=name, **chosen))
        assert form.is_valid(), form.errors
        return rulings.commission(self.cast.gwen.pk, KINDS[kind], form, faction, place, secret)

    def ship(self, name, faction, place=None, ship_class="Federation Cruiser", **more):
        return self.commission("power", name, faction, place or self.altair, ship_class=ship_class, **more)

    def troops(self, name, faction, heads, aboard=None, place=None, type_name="Droid Infantry"):
        place = aboard.place if aboard else place or self.altair
        unit = self.commission("troops", name, faction, place, type=type_name, heads=heads)
        return self.order(unit, "transfer", to=aboard.key, heads=heads) if aboard else unit

    def garrison(self, faction, place):
        return self.commission("garrison", f"Fort {place}", faction, place, map="three-fords")

    def player(self, faction_id):
        return self.cast.ada if faction_id == self.earth.pk else self.cast.kor

    def role(self, user):
        return role_in(user.pk, self.campaign.pk)[1]

    def order(self, unit, deed, by=None, **data):
        return commands.order(self.role(by or self.player(fresh(unit).faction_id)), unit, WAR_ORDERS[deed], data)

    def sail(self, place, ship, *company):
        self.order(ship, "travel", destination=place.pk, company=[member.key for member in company])
        return fresh(ship).errand

    def amend(self, unit, **values):
        return amending.amend(self.cast.gwen.pk, unit, values, "So ruled")

    def approve(self, unit, minutes=0, heads=None):
        rulings.rule_on(self.cast.gwen.pk, Errand.objects.get(units=unit), minutes, heads)

    def wait(self, **span):
        self.clock.wait(**span)
        sweep.run()

    def engage(self, rules="power", place=None, attacker=None, **options):
        place, attacker, game = place or self.altair, attacker or self.earth, GAMES[rules]
        factions = [attacker, self.klingon if attacker == self.earth else self.earth]
        scenario = BATTLE_ADAPTERS[rules].scenario(place)
        data = filled(game.options_form(self.campaign, scenario=scenario), **options)
        form = game.options_form(self.campaign, data, scenario=scenario)
        assert form.is_valid(), form.errors
        setup = form.setup([faction.name for faction in factions])
        role = self.role(self.player(attacker.pk))
        return mustering.engage(role, place, game, factions, title=f"Battle of {place}", setup=setup)

    def send(self, thread, *units, by=None):
        faction = fresh(units[0]).faction
        mustering.send(viewer(by or self.player(faction.pk), thread), faction.name, units)

    def fight(self, rules, ours, theirs, place=None, **options):
        """Under way, with Earth the attacker."""
        thread = self.engage(rules, place, **options)
        for units in filter(None, (ours, theirs)):
            self.send(thread, *units)
        if rules == "ground":
            muster.take_seat(viewer(self.cast.kor, thread), "side/Klingon")
        muster.start(self.gm(thread))
        return thread

    def gm(self, thread):
        return viewer(self.cast.gwen, thread)

    def correct(self, thread, facts):
        gm.correct(self.gm(thread), facts, "So ruled.")

    def close(self, thread, winner="draw"):
        if battle(thread).phase == "running":
            gm.end(self.gm(thread), battle(thread).winner or winner, "Time.")
        gm.archive(self.gm(thread), "Done.")


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def named(name, **more):
    return Unit.objects.get(name=name, fate=Unit.Fate.SERVING, **more)


def play_a_post(thread, temper=0):
    """The computer captain's orders for one awaited unit, posted by its player. False if nobody is awaited."""
    everyone = viewer(None, thread)
    row = next((row for row in everyone.all_seats if row.awaited), None)
    if row is None or everyone.battle.phase != "running":
        return False
    who, rules, state = viewer(row.player, thread), everyone.battle.rules, everyone.battle.load_state()
    unit = next(seat.unit for seat in rules.seats(state) if seat.key == row.key)
    keys = [seat.key for seat in rules.seats(state) if seat.unit == unit and seat.active]
    post(row.player, thread, rules.captain(rules.view(state, who.knowledge), keys, who.battle.at, temper), unit=unit)
    return True


def tile_ships(war):
    pairs = (("Vigil", war.earth), ("Hulk", war.klingon))
    return [war.commission("tiles", name, faction, war.altair, fighters=2) for name, faction in pairs]
