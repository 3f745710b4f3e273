from battles.models.actions import Action, Snapshot
from battles.models.battles import Battle, Heartbeat, Phase, Seat
from battles.models.boards import Board, Circle, Episode
from battles.models.campaigns import ArmouryEntry, Campaign, Colour, Faction, Membership
from battles.models.characters import Application, Character, LinkName, Position
from battles.models.follows import Follow
from battles.models.imports import Claim, Import, ImportPiece, OldAuthor
from battles.models.moderation import AuditEntry, Complaint, Scenario
from battles.models.spending import Spending
from battles.models.threads import Post, ReadMark, Revision, Thread

__all__ = [
    "Action",
    "Application",
    "ArmouryEntry",
    "AuditEntry",
    "Battle",
    "Board",
    "Campaign",
    "Character",
    "Circle",
    "Claim",
    "Colour",
    "Complaint",
    "Episode",
    "Faction",
    "Follow",
    "Heartbeat",
    "Import",
    "ImportPiece",
    "LinkName",
    "Membership",
    "OldAuthor",
    "Phase",
    "Position",
    "Post",
    "ReadMark",
    "Revision",
    "Scenario",
    "Seat",
    "Snapshot",
    "Spending",
    "Thread",
]
