"""The initiative classes as a spreadsheet."""

from battles.spreadsheets.catalogue import Catalogue
from battles.spreadsheets.layout import Layout
from ships.initiative.classes.catalogue import CLASSES
from ships.initiative.classes.forms import InitiativeClassForm

SKILLS = ("perception", "gunnery", "defence", "endurance", "engineering")
HEADINGS = {
    "name": "Class | Class name | Ship class | Ship",
    **{name: name.capitalize() for name in ("hull", "agility", "sensors", "stealth", "gunners", "missiles")},
    "pdc": "PDC",
    "rail": "Rail",
    **{skill: skill.capitalize() for skill in SKILLS},
    "defence": "Defence | Defense",
    "registry": "Registry | On file",
    "outline": "Outline",
    "about": "About | Description",
}
INITIATIVE_CLASSES = Catalogue(
    title="Initiative classes",
    route="initiative-classes",
    layout=Layout(InitiativeClassForm, HEADINGS, percentages=SKILLS),
    entries=CLASSES.of,
    blank=CLASSES.blank,
    form=InitiativeClassForm,
)
