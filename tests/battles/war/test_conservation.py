"""Random wars, in which no ship, officer, crewman or trooper is made or lost unaccounted.

The test keeps its own count, from the battles' states and the orders that it gave, and never from the rosters' records.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest
from django.db.models import Sum

from battles.engine.errors import Refusal
from battles.links.models import Link
from battles.referee import gm
from battles.referee import sweep as referee
from battles.war import commands
from battles.war.hooks import BATTLE_ADAPTERS, Passenger, Vessel
from battles.war.models import Errand, Unit
from battles.war.mustering import available
from battles.war.settings import settings_of
from ground.rules.tables import CREW
from tests.support.boarding import breach
from tests.support.cast import battle, facts, post
from tests.support.war import filled, play_a_post

TYPES = ("Droid Infantry", "Standard Infantry", "Battle Tank")


def sort_of(unit):
    return unit.figures["name"] if unit.kind_key == "troops" else "officers" if unit.kind_key == "officer" else "crew"


def census(units):
    counted = Counter()
    for unit in units:
        counted[sort_of(unit)] += unit.heads
        counted["ships"] += isinstance(unit.kind, Vessel) and unit.serving
    return counted


class RandomWar:
    def __init__(self, war, seed):
        self.war, self.chance, self.seen = war, random.Random(seed), Counter()
        war.garrison(war.klingon, war.altair)
        for faction in (war.earth, war.klingon):
            for number, kind in enumerate(("power", "power", "power", "tiles", "initiative")):
                chosen = {"ship_class": self.chance.choice(("NX", "Daedalus", "Raptor"))} if kind == "power" else {}
                ship = war.commission(kind, f"{faction} {'ABCDE'[number]}", faction, war.altair, **chosen)
                war.troops(
                    f"{ship} party", faction, self.chance.randint(5, 14), ship, type_name=self.chance.choice(TYPES)
                )
            war.troops(f"{faction} militia", faction, 40, type_name=CREW)
        self.expected = census(Unit.objects.all())

    def check(self):
        units = list(Unit.objects.annotate(recorded=Sum("record__heads")).select_related("carrier"))
        assert census(units) == self.expected
        for unit in units:
            assert unit.heads == unit.recorded
            assert unit.serving or not (unit.heads or unit.carrier or unit.errand_id)
            if unit.serving and isinstance(unit.kind, Passenger):
                assert unit.heads
                assert unit.faction_id not in (None, unit.loyalty_id)
            if carrier := unit.carrier:
                assert (carrier.serving, carrier.faction_id, carrier.place_id) == (True, unit.faction_id, unit.place_id)
            assert unit.place_id or not unit.serving or (carrier or unit).errand.destination_id

    def give_an_order(self):
        choice, figures = self.chance.choice, settings_of(self.war.campaign.pk)
        units = list(Unit.objects.filter(fate="serving", faction__isnull=False))
        unit = choice([unit for unit in units if unit.loyalty_id] * 3 + units)
        if war_orders := [
            deed
            for deed in commands.deeds_for(unit)
            if deed.key != "travel" or unit.place != self.war.altair or self.chance.random() < 0.2
        ]:
            deed = choice(war_orders)
            form = deed(unit, figures)
            data = filled(form)
            for name, field in form.fields.items():
                if name == "heads":
                    data[name] = choice((field.initial, self.chance.randint(1, field.max_value)))
                elif name in ("to", "source", "derelict", "destination"):
                    data[name] = field.choices[0][0] if name == "destination" else choice(field.choices)[0]
            with suppress(Refusal):
                commands.order(self.war.role(self.war.player(unit.faction_id)), unit, deed, data)
                self.seen[deed.key] += 1

    def let_time_pass(self):
        for errand in Errand.objects.filter(due_at=None):
            self.war.approve(errand.units.get(), self.chance.choice((None, 60, 60)), errand.heads and errand.heads + 1)
        for errand in Errand.objects.filter(deed_key="recruit"):
            self.expected["crew"] += errand.detail["recruits"]
        self.war.wait(days=30)

    def fight(self, rules):
        war, figures = self.war, settings_of(self.war.campaign.pk)
        sides = [available(BATTLE_ADAPTERS[rules], war.altair, side.pk, figures) for side in (war.earth, war.klingon)]
        if not all(sides) or (rules == "ground" and not Unit.objects.filter(kind_key="garrison", faction=war.klingon)):
            return
        officers = Unit.objects.filter(kind_key="officer").count()
        at_once = {"pacing": "clock", "transporter_hull": 100} if rules == "power" else {}
        thread = war.fight(rules, *sides, **at_once)
        self.expected["officers"] += Unit.objects.filter(kind_key="officer").count() - officers
        (self.fight_on_the_ground if rules == "ground" else self.fight_in_space)(thread, sides)
        self.seen[rules] += 1

    def fight_in_space(self, thread, sides):
        war, chance, rules = self.war, self.chance, battle(thread).rules_id
        ships, victim = [*sides[0], *sides[1]], chance.choice(sides[1])
        entered = facts(thread)
        if rules == "power":
            hurt = {f"{ship}.hull": chance.randint(1, entered[f"{ship}.hull"]) for ship in ships if ship != victim}
            systems = {f"{victim}.system.{name}": 0 for name in ("emitters", "tubes", "generators", "engines")}
            war.correct(thread, hurt | systems | {f"{ship}.raised": False for ship in ships})
            for ship in sides[0]:
                seat = next(
                    item.unit
                    for item in battle(thread).rules.seats(battle(thread).load_state())
                    if item.name == ship.name
                )
                with suppress(Refusal):
                    orders = chance.choice(
                        ("send boarders to {0}", "board {0}", "board {0}\ntow {0}", "board {0}\ncrew {0} 30")
                    )
                    post(war.cast.ada, thread, orders.format(victim), unit=seat)
                    self.seen[orders] += 1
                self.decide_boardings()
        for _ in range(chance.randint(0, 4)):
            play_a_post(thread)
            self.decide_boardings()
        if battle(thread).phase == "running":
            with suppress(Refusal):
                war.correct(thread, {f"{chance.choice(ships)}.status": chance.choice(("destroyed", "surrendered"))})
        aboard = {ship.name: list(ship.cargo.all()) for ship in ships}
        in_the_fight = set(Unit.objects.filter(postings__is_open=True, postings__heads__gt=0))
        war.close(thread, chance.choice(("Earth", "Klingon", "draw")))

        after = facts(thread)
        for name, cargo in aboard.items():
            if destroyed := after[f"{name}.status"] == "destroyed":
                self.expected.subtract(
                    census(passenger for passenger in cargo if passenger not in in_the_fight) + Counter(ships=1)
                )
            for passenger in in_the_fight.intersection(cargo):
                if passenger.kind_key == "officer":
                    self.expected["officers"] -= (
                        destroyed or after[f"{name}.officer.{passenger.figures['job']}"] == "dead"
                    )
            for kind in TYPES:
                self.expected[kind] -= sum(
                    after.get(f"{name}.fallen.{side}.{kind}", 0) for side in ("Earth", "Klingon")
                )
            if rules == "power":
                alive = sum(after[f"{name}.{who}"] for who in ("crew", "guards", "prisoners"))
                self.expected["crew"] += alive - entered[f"{name}.crew"]
            self.seen[after[f"{name}.status"]] += 1

    def decide_boardings(self):
        for link in Link.objects.open():
            deck = link.child.thread
            with suppress(Refusal):
                breach(self.war.cast, deck)
            for _ in range(3):
                play_a_post(deck)
            if battle(deck).phase == "running":
                gm.end(self.war.gm(deck), self.chance.choice(("Earth", "Earth", "Klingon")), "Time.")
            referee.run()

    def fight_on_the_ground(self, thread, sides):
        before = battle(thread).load_state()
        groups = [group for group in before.groups.values() if self.chance.random() < 0.5]
        self.war.correct(thread, {f"{group.name}.count": self.chance.randint(0, group.count) for group in groups})
        self.war.close(thread, self.chance.choice(("Earth", "Klingon", "draw")))
        for state, sign in ((before, -1), (battle(thread).load_state(), 1)):
            for group in state.groups.values():
                self.expected[group.unit.name] += sign * group.count * (not group.is_crew)


@pytest.mark.parametrize("seed", range(2))
def test_nobody_is_made_or_lost_unaccounted(war, seed):
    game = RandomWar(war, seed)
    for rules in game.chance.sample(["power", "power", "tiles", "initiative", "ground"], 5):
        game.fight(rules)
        game.check()
        for _ in range(6):
            game.give_an_order()
        game.check()
        game.let_time_pass()
        game.check()
    assert len(game.seen) >= 8, "this seed’s war was too dull to prove much"
