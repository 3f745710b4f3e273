"""Choosing how to be told."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import get_user_model
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from battles.lib.users import signed_in
from battles.notices import destinations, devices
from battles.notices.addresses import confirmed_addresses, unsubscriber
from battles.notices.forms import PreferencesForm, WebhookForm
from battles.notices.hooks import other_origins, service_name
from battles.notices.models import Delivery, Destination, Preferences

Channel = Destination.Channel


@sensitive_post_parameters("url")
@login_required
@never_cache
def preferences(request: HttpRequest) -> HttpResponse:
    user, deed = signed_in(request), request.POST.get("do")
    form = PreferencesForm(request.POST if deed == "choose" else None, Preferences.of(user.pk))
    webhook_form = WebhookForm(request.POST if deed == "connect" else None)
    if form.is_valid():
        destinations.save_preferences(form.chosen(), user.time_zone)
        return _done(request, "Your choices are saved.")
    if webhook_form.is_valid():
        destinations.set_webhook(user.pk, webhook_form.cleaned_data["url"])
        return _done(request, "Your webhook is saved. Send a test to see that it works.")
    if deed == "disconnect":
        destinations.remove_webhook(user.pk)
        return _done(request, "Your webhook is removed.")

    mine = destinations.destinations_of(user.pk)
    tests = Delivery.objects.filter(destination__user=user, notice=None)
    context = {
        "form": form,
        "webhook_form": webhook_form,
        "sends_mail": bool(settings.EMAIL_HOST),
        "address": confirmed_addresses([user.pk]).get(user.pk),
        "mailbox": mine.get(Channel.EMAIL),
        "webhook": (webhook := mine.get(Channel.WEBHOOK)),
        "service": service_name(webhook.host) if webhook else "",
        "testing": set(tests.values_list("destination__channel", flat=True)),
        "other_origins": other_origins(),
        "push_key": devices.public_key(),
    }
    return render(request, "notices/preferences.html", context)


@require_POST
@login_required
def send_test(request: HttpRequest) -> HttpResponse:
    user, channel = signed_in(request), request.POST.get("channel", "")
    if channel == Channel.EMAIL and confirmed_addresses([user.pk]):
        Destination.objects.get_or_create(user=user, channel=Channel.EMAIL)
    destination = destinations.destinations_of(user.pk).get(channel)
    if destination is None or destination.stopped:
        messages.error(request, "There is nowhere to send a test yet.")
        return redirect("notices-preferences")
    destinations.queue_test(destination)
    return _done(request, "A test is on its way.")


@csrf_exempt  # a mailbox's own button sends no cookie (RFC 8058); the signed token is the proof
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Mail scanners follow links, so only a POST acts."""
    reader = get_user_model().objects.filter(pk=unsubscriber(token) or 0).first()
    done = request.method == "POST"
    if reader and done:
        destinations.unsubscribe(reader.pk)
    return render(request, "notices/unsubscribe.html", {"reader": reader, "done": done}, status=200 if reader else 404)


def _done(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect(f"{reverse('notices-preferences')}#top")  # or the form's fragment would scroll past the message
