"""The sample campaign's cast and lore, and the scene that leads to its first battle."""

from battles.engine.names import fold
from battles.forum import characters, lore, thread_log
from battles.forum.draft import ValidatedPost
from battles.forum.members import spare_colour
from battles.models import Campaign, Character, LinkName, Thread
from battles.prose.markup import render, render_description

PLACE, DATE = "The Altair border", "Day 41 of the truce"
LORE = {
    PLACE: "A line on a chart, and nothing else for four light-years. Neither fleet may cross it while "
    "[[The truce|the truce]] holds.\n\nEarth keeps one ship on station: [[Endeavour]], under [[Imani Reyes]].\n\n"
    "[private=GM]The buoys that mark the line have drifted, and each side’s chart is right.[/private]",
    "The truce": "Signed in a hurry, and read closely ever since. It has three terms:\n\n"
    f"1. No warship crosses [[{PLACE}]].\n2. Wrecks belong to whoever lost them.\n3. It lasts for ninety days.",
}
CAST = (
    ("Capt.", "Imani Reyes", "Earth", "Endeavour", "Captain", f"Asked for [[{PLACE}]] because it was quiet."),
    ("Lt.", "Tomas Vey", "Earth", "Endeavour", "Sensors", "Checks each reading twice, and is usually right at once."),
    ("Capt.", "Drevak", "Klingon", "Bortas", "Captain", "Argued against [[The truce|the truce]], and has kept it."),
)
LINES = (
    ("Tomas Vey", f"“Contact, captain. It is the *Bortas*, and she is on our side of [[{PLACE}|the line]].”"),
    ("Imani Reyes", "Reyes sets down her tea. “Hail them. Politely, the first time.”"),
    ("Drevak", "“By my chart, *Endeavour*, it is you who have crossed. You have one minute to turn about.”"),
    ("Imani Reyes", "“Then one of us has a bad chart.” She waits out the minute. “Shields, Mr Vey.”"),
)
LABEL = "\n\n*A sample, which comes with the site.*"


def write(campaign: Campaign) -> Thread:
    """In a transaction. Returns the scene."""
    for title, text in LORE.items():
        page = Thread.objects.create(campaign=campaign, kind=Thread.Kind.LORE, title=title)
        LinkName.objects.create(campaign=campaign, folded=fold(title), page=page)
        _append(page, ValidatedPost(prose=lore.rendered(text + LABEL, campaign.pk)))
    cast = {row[1]: _character(campaign, *row) for row in CAST}
    scene = Thread.objects.create(
        campaign=campaign,
        board=campaign.boards.first(),
        title="A sample scene: two charts",
        setting=PLACE,
        story_date=DATE,
        episode=campaign.episodes.create(title="A sample episode", about="One scene, and the battle that it led to."),
    )
    scene.cast.set(cast.values())
    for name, text in LINES:
        _append(scene, ValidatedPost(prose=render(text, campaign.pk), character=str(cast[name]), speaker=cast[name]))
    return scene


def _character(campaign: Campaign, rank: str, name: str, side: str, ship: str, position: str, life: str) -> Character:
    if character := characters.called(campaign.pk, name).first():
        return character
    faction, _ = campaign.factions.get_or_create(name=side, defaults={"colour": spare_colour(campaign)})
    character = Character(campaign=campaign, rank=rank, name=name, faction=faction, ship=ship, position=position)
    character.biography = life + LABEL
    character.biography_html = render_description(character.biography, campaign.pk).html
    return characters.store(character)


def _append(thread: Thread, validated: ValidatedPost) -> None:
    thread_log.append_post(thread, validated, ())
    thread.save()
