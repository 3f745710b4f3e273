from battles.models.actions import Action, Snapshot
from battles.models.battles import Battle, Heartbeat, Phase, Seat
from battles.models.campaigns import Campaign, Colour, Faction, Membership
from battles.models.moderation import AuditEntry, Complaint, Scenario
from battles.models.spending import Spending
from battles.models.threads import Post, ReadMark, Revision, Thread

__all__ = [
    "Action",
    "AuditEntry",
    "Battle",
    "Campaign",
    "Colour",
    "Complaint",
    "Faction",
    "Heartbeat",
    "Membership",
    "Phase",
    "Post",
    "ReadMark",
    "Revision",
    "Scenario",
    "Seat",
    "Snapshot",
    "Spending",
    "Thread",
]
