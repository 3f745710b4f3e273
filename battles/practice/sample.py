"""The sample campaign: for each game, one battle that computer captains fight out and one that waits for a player."""

from collections.abc import Iterable

from django.db import transaction

from battles.engine.events import Event
from battles.forum import boards, deletion
from battles.games import GAMES, Game
from battles.models import Action, Battle, Campaign, Membership, Phase, Thread
from battles.models.campaigns import lock_campaign
from battles.practice import sample_story
from battles.referee import computer, from_scene, locking, muster
from battles.referee.locked_battle import LockedBattle

NAME = "Sample campaign"
ABOUT = (
    "A sample. Its cast, lore and scene come with the site, and computer captains played every order. "
    "Read a finished battle, or take a free seat in a running one and carry on against the computer."
)
STORY_GAME = "power"  # whose practice scenario has the ships of the sample scene
OPENING_TURNS = 2
OPENINGS = 10  # a lucky shot can end a battle in its opening, and then another is played


def find() -> Campaign | None:
    return Campaign.objects.filter(is_sample=True).first()


def make(gm_ids: Iterable[int]) -> Campaign:
    """It adds only what is missing. The battles that need no player are then fought by beat, or by `fight_out`."""
    with transaction.atomic():
        campaign, _ = Campaign.objects.get_or_create(is_sample=True, defaults={"name": NAME, "about": ABOUT})
        lock_campaign(campaign.pk)
        if not campaign.boards.exists():
            boards.furnish(campaign)
        for user_id in gm_ids:
            Membership.objects.get_or_create(campaign=campaign, user_id=user_id, defaults={"is_gm": True})
    for game in GAMES.values():
        if game.practice:
            _add_battles(campaign, game)
    return campaign


def fight_out(campaign: Campaign) -> None:
    """Do beat's work on it now."""
    battles = Battle.objects.filter(thread__campaign=campaign)
    for battle_id in list(battles.values_list("pk", flat=True)):
        while battles.filter(pk=battle_id, computer_due_at__isnull=False).exists():
            locking.bring_up_to_date(battle_id)
            computer.take_turns(battle_id)
        locking.bring_up_to_date(battle_id)  # for the after-battle step


def remove() -> bool:
    campaign = find()
    if campaign:
        deletion.delete_campaign(campaign)
    return campaign is not None


def _add_battles(campaign: Campaign, game: Game) -> None:
    with transaction.atomic():
        lock_campaign(campaign.pk)  # or two at once would both add them
        if campaign.threads.filter(battle__rules_id=game.rules.id).exists():
            return
        fought = _begun(campaign, game, "fought by computer captains")
        fought.give_free_seats_to_computer()
        if game.rules.id == STORY_GAME:
            _lead_up_to(fought, sample_story.write(campaign))
        fought.save()
    for _ in range(OPENINGS):
        battle = _opened(campaign, game)
        if battle.phase == Phase.RUNNING:
            return
        deletion.delete_thread(battle.pk)


def _lead_up_to(locked: LockedBattle, scene: Thread) -> None:
    from_scene.follow(locked.thread, scene, None)
    captains = {character.ship: character for character in scene.cast.filter(position="Captain")}
    for seat in locked.seats():
        row = locked.rows[seat.key]
        row.speaker = captains.get(seat.unit_name)
        row.save()


def _opened(campaign: Campaign, game: Game) -> Battle:
    with transaction.atomic():
        locked = _begun(campaign, game, "take over from the computer")
        newcomers = locked.battle.sides[0][0]
        for row in locked.rows.values():
            row.computer = row.side != newcomers
            row.save()
        locked.save()
    battle = locked.battle
    for _ in range(OPENING_TURNS):
        computer.take_turns(battle.pk)
        battle.refresh_from_db()
        seats = [seat for seat in game.rules.seats(battle.load_state()) if seat.side == newcomers and seat.active]
        for unit in dict.fromkeys(seat.unit for seat in seats):
            computer.cover(battle.pk, [seat for seat in seats if seat.unit == unit], battle.turn)
    computer.take_turns(battle.pk)
    battle.refresh_from_db()
    return battle


def _begun(campaign: Campaign, game: Game, label: str) -> LockedBattle:
    scenario = game.scenarios[game.practice]
    sides = muster.coloured(campaign, game.sides_of(scenario.setup))
    locked = muster.set_table(campaign, game, f"{game.title}: {label}", sides, scenario.setup, None)
    locked.append_note(
        Action.Kind.OPEN, Event("C15", f"A sample battle, “{scenario.title}”, played by computer captains")
    )
    muster.begin(locked)
    return locked
