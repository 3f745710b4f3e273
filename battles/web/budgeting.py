"""Each form that is sent comes out of a budget, before its view sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from typing import Any

from allauth.account.adapter import get_adapter
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from battles import budgets
from battles.budgets import Budget
from battles.web.htmx import HtmxRequest
from battles.web.refusals import not_now

# By the route's name. Any other route takes FORMS.
FOR_ACCOUNTS: dict[str, Budget | None] = {
    "campaign-new": budgets.CAMPAIGNS,
    **dict.fromkeys(("thread-new", "private-scene-new", "campaign-apply", "battle-new", "engage"), budgets.THREADS),
    **dict.fromkeys(("practice", "sandbox", "scenario-save", "shared-draft-new"), budgets.THREADS),
    **dict.fromkeys(("post-edit", "lore-new", "lore-edit", "episode-new"), budgets.EDITS),
    "post-flag": budgets.REPORTS,
    **dict.fromkeys(("battle-import", "posts-import", "pack"), budgets.IMPORTS),
    **dict.fromkeys(("account_email", "account_reset_password", "notices-test"), budgets.MAIL),
    "account_logout": budgets.SIGN_INS,
    "drafts-sync": None,  # what it keeps has limits of its own
    "thread-post": None,  # the ledger charges it by its size, as it does the API's
    **dict.fromkeys(
        ("thread-preview", "thread-suggest", "orders-check", "design-survey", "map-survey", "notices-unsubscribe")
    ),  # these add nothing
}
# A visitor who is signed out can store nothing by any other route.
FOR_STRANGERS = {
    **dict.fromkeys(("account_signup", "socialaccount_signup"), budgets.SIGN_UPS),
    "account_reset_password": budgets.MAIL,
    **dict.fromkeys(("account_login", "account_confirm_email", "discord_login"), budgets.SIGN_INS),
}
IMPORT_BYTES = 50_000  # the least that one counts for
LINKS = ("invitation", "first-run", "account_reset_password_from_key")  # opening one starts a session


@dataclass(frozen=True)
class Payment:
    spender: str
    budget: Budget


def payment_for(request: HttpRequest) -> Payment | None:
    payment: Payment | None = vars(request).get("payment")
    return payment


def spender_of(request: HttpRequest) -> str:
    """An address is kept only as a hash. One IPv6 subscriber has a whole /64."""
    if request.user.pk:
        return budgets.account(request.user.pk)
    address = ip_address(get_adapter(request).get_client_ip(request))
    address = getattr(address, "ipv4_mapped", None) or address
    network = ip_network((address, 64 if address.version == 6 else 32), strict=False)
    return salted_hmac("spender", str(network), algorithm="sha256").hexdigest()[:32]


class BudgetMiddleware(MiddlewareMixin):
    def process_view(self, request: HtmxRequest, view: Callable[..., Any], *_: Any) -> HttpResponse | None:
        budget = _budget_of(request)
        if budget is None:
            return None
        spender = spender_of(request)
        try:
            if budget is budgets.IMPORTS:
                budgets.spend(spender, budget, int(request.META.get("CONTENT_LENGTH") or 0) + IMPORT_BYTES)
            else:
                budgets.spend(spender, budget)
        except budgets.OverBudget as refusal:
            return not_now(request, str(refusal))
        vars(request)["payment"] = Payment(spender, budget)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        payment = payment_for(request)
        if payment and not payment.budget.counts_refused and response.status_code in (200, 404):
            budgets.charge(payment.spender, payment.budget, -1)
        return response


def _budget_of(request: HttpRequest) -> Budget | None:
    route = request.resolver_match.view_name if request.resolver_match else ""
    if route in LINKS:
        return budgets.SIGN_INS
    if request.method != "POST":
        return None
    if not request.user.is_authenticated:
        return FOR_STRANGERS.get(route)
    budget = FOR_ACCOUNTS.get(route, budgets.FORMS)
    return budgets.UPLOADS if budget in (None, budgets.FORMS) and request.FILES else budget
