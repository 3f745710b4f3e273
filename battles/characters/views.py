"""A character's page, and changing them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from battles.characters.forms import CharacterForm, PassingForm, PositionForm
from battles.forum import applications, characters, members
from battles.forum.draft import require_voice
from battles.models import Campaign, Character, Position
from battles.pictures.choosing import choose
from battles.pictures.slots import CHARACTER, Slot
from battles.visibility import listings
from battles.visibility.access import Role, campaign_run_by, role_in
from battles.visibility.characters import character_in, may_edit, reads_gm_notes
from battles.web.paging import page_asked_for
from battles.web.refusals import shown_on

MEMBERS_OFFERED = 100
LAST_PAGE = 200


@require_safe
def character_page(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    character = character_in(role, campaign_id, character_id)
    page = page_asked_for(request, LAST_PAGE)
    found = listings.character_rows(role, campaign, character, page)
    rows = found[: listings.APPEARANCES]
    context = {
        "campaign": campaign,
        "character": character,
        "details": [(label, text) for label in campaign.character_fields if (text := character.details.get(label))],
        "record": characters.record_of(character),
        "gm_notes": character.gm_notes if reads_gm_notes(role, character) else "",
        "may_edit": may_edit(role, character),
        "ships": listings.ships_of(role.user_id, character),
        "scenes": [row for row in rows if not row.game],
        "battles": [row for row in rows if row.game],
        "application": applications.open_for(character),
        "page": page,
        "has_more": len(found) > len(rows),
    }
    return render(request, "battles/characters/character.html", context)


@login_required
def new_character(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, role = role_in(request.user.pk, campaign_id)
    if not role.is_member:
        raise Http404
    character = characters.newcomer(role, campaign_id, "")
    character.campaign = campaign
    return _edit(request, role, character, "New character" if character.player_id else "New non-player character")


@login_required
def edit_character(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    _, role, character = _editable(request, campaign_id, character_id)
    return _edit(request, role, character, f"Edit {character}")


def _edit(request: HttpRequest, role: Role, character: Character, title: str) -> HttpResponse:
    remove = "Delete the character" if character.pk and characters.is_unused(character) else ""
    if remove and "remove" in request.POST:
        character.delete()
        return redirect("cast", character.campaign_id)
    form = CharacterForm(role, request.POST or None, instance=character)
    if form.is_valid():
        with shown_on(form):
            require_voice(role.silenced)
            return redirect(characters.save_sheet(role, form.character()))
    context = {"campaign": character.campaign, "form": form, "title": title, "remove": remove}
    return render(request, "battles/campaigns/edit.html", context)


@login_required
def portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    _, _, character = _editable(request, campaign_id, character_id)
    return choose(request, Slot(CHARACTER, character.pk), str(character), character.get_absolute_url())


@login_required
def pass_on(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponse:
    campaign, role, character = _editable(request, campaign_id, character_id)
    if character.status == Character.Status.APPLYING:
        raise Http404
    form = PassingForm(role, character, request.POST or None)
    if form.is_valid():
        characters.pass_on(character, role, *form.holders())
        messages.success(request, "Done. Posts that are already written keep their authors.")
        return redirect(character)
    names = members.listed(campaign).values_list("user__username", flat=True)[:MEMBERS_OFFERED]
    context = {"campaign": campaign, "character": character, "form": form, "names": list(names)}
    return render(request, "battles/characters/pass_on.html", context)


def _editable(request: HttpRequest, campaign_id: int, character_id: int) -> tuple[Campaign, Role, Character]:
    campaign, role = role_in(request.user.pk, campaign_id)
    character = character_in(role, campaign_id, character_id)
    if not may_edit(role, character):
        raise Http404
    return campaign, role, character


@login_required
def edit_position(request: HttpRequest, campaign_id: int, position_id: int | None = None) -> HttpResponse:
    campaign = campaign_run_by(request.user.pk, campaign_id)
    position = Position(campaign=campaign)
    if position_id is not None:
        position = get_object_or_404(campaign.positions, pk=position_id)
    if position_id and "remove" in request.POST:
        position.delete()
        return redirect("cast", campaign_id)
    form = PositionForm(request.POST or None, instance=position)
    if form.is_valid():
        form.save()
        return redirect("cast", campaign_id)
    context = {
        "campaign": campaign,
        "form": form,
        "title": "Open position",
        "remove": "Close it" if position_id else "",
    }
    return render(request, "battles/campaigns/edit.html", context)
