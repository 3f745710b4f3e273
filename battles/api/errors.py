"""Every way of saying no has one shape: `schemas.Failure`."""

from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from battles.api.schemas import Error, Failure
from battles.engine.errors import Refusal
from battles.lib.faults import BrokenBattleError
from battles.referee import halting

CODES = {400: "invalid", 401: "unauthorized", 403: "forbidden", 404: "not_found", 409: "key_reused", 413: "too_large"}


def refused(refusal: Refusal) -> Error:
    return Error(code="refused", message=f"{refusal.reason}.", rule=refusal.rule or None, line=refusal.line)


def _answer(status: int, error: Error) -> HttpResponse:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return JsonResponse(Failure(error=error).model_dump(), status=status, headers=headers)


def _failure(status: int, message: str) -> HttpResponse:
    return _answer(status, Error(code=CODES[status], message=message, rule=None, line=None))


@csrf_exempt
def not_found(request: HttpRequest, *_: object) -> HttpResponse:
    return _failure(404, "There is no such thing, or you may not see it.")


def handle_errors(api: NinjaAPI) -> None:
    api.add_exception_handler(Http404, not_found)

    @api.exception_handler(Refusal)
    def on_refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
        return _answer(422, refused(refusal))

    @api.exception_handler(BrokenBattleError)
    def on_broken_battle(request: HttpRequest, fault: BrokenBattleError) -> HttpResponse:
        halting.set_aside(fault)
        return _answer(503, Error(code="unavailable", message=f"{halting.SET_ASIDE}.", rule="C16", line=None))

    @api.exception_handler(AuthenticationError)
    def on_no_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
        return _failure(401, "Send a token that has not been revoked, as “Authorization: Bearer TOKEN”.")

    @api.exception_handler(ValidationError)
    def on_wrong_shape(request: HttpRequest, error: ValidationError) -> HttpResponse:
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors[:5])
        return _failure(400, " ".join(faults))

    @api.exception_handler(RequestDataTooBig)
    def on_too_much(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
        return _failure(413, "A request can have 2.5 MB.")

    @api.exception_handler(HttpError)
    def on_other(request: HttpRequest, error: HttpError) -> HttpResponse:
        if isinstance(error.__cause__, ValueError | RecursionError):
            return _failure(400, f"The body is not JSON: {error.__cause__}.")
        return _failure(error.status_code, error.message)
