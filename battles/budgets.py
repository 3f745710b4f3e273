"""How much one account, or one address that is signed out, can add to the site in a day. docs/hosting.md lists them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.utils import timezone

from battles.engine.errors import Refusal
from battles.models import Spending

MB = 1_000_000


@dataclass(frozen=True)
class Budget:
    name: str
    most: int
    noun: str
    counts_refused: bool = True  # a form that is sent back to be corrected uses it up too

    def __str__(self) -> str:
        return f"{self.most // MB} MB of {self.noun}" if self.most >= MB else f"{self.most:,} {self.noun}"


WRITING = Budget("writing", 20 * MB, "posts, edits and moves")
AUTOMATIC = Budget("automatic", 20 * MB, "moves by the computer, the clock and standing orders")
CAMPAIGNS = Budget("campaigns", 10, "new campaigns", counts_refused=False)
THREADS = Budget("threads", 100, "new threads and scenarios", counts_refused=False)
EDITS = Budget("edits", 300, "edits of posts")
REPORTS = Budget("reports", 50, "reports of posts", counts_refused=False)
UPLOADS = Budget("uploads", 300, "uploads")
IMPORTS = Budget("imports", 100 * MB, "imported files")
MAIL = Budget("mail", 50, "requests for mail and tests")
SIGN_UPS = Budget("sign-ups", 30, "new accounts", counts_refused=False)
SIGN_INS = Budget("sign-ins", 1_000, "sign-ins and invitation links")
FORMS = Budget("forms", 2_000, "other forms")


class OverBudget(Refusal):
    def __init__(self, budget: Budget) -> None:
        super().__init__("C10", f"That is past the limit of {budget} in a day. It starts afresh at midnight, UTC")


def account(user_id: int) -> str:
    return f"account {user_id}"


def spend(spender: str, budget: Budget, amount: int = 1) -> None:
    """What reaches the limit is the last to be let through, however far it goes past."""
    if _today(budget, spender=spender, used__lt=budget.most).update(used=F("used") + amount):
        return
    if _today(budget, spender=spender, used__gte=budget.most).exists():
        raise OverBudget(budget)
    charge(spender, budget, amount)


def charge(spender: str, budget: Budget, amount: int) -> None:
    """It never refuses."""
    today = _today(budget, spender=spender)
    if not today.update(used=F("used") + amount):
        first = Spending(spender=spender, budget=budget.name, day=timezone.now().date())
        Spending.objects.bulk_create([first], ignore_conflicts=True)
        today.update(used=F("used") + amount)


def spent_out(spenders: Iterable[str], budget: Budget) -> set[str]:
    found = _today(budget, spender__in=list(spenders), used__gte=budget.most)
    return set(found.values_list("spender", flat=True))


def prune() -> None:
    Spending.objects.filter(day__lt=timezone.now().date()).delete()


def _today(budget: Budget, **lookups: object) -> QuerySet[Spending]:
    return Spending.objects.filter(budget=budget.name, day=timezone.now().date(), **lookups)
