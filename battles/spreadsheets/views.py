"""A catalogue's import and export pages."""

from typing import Any

import msgspec
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from battles.spreadsheets import csv_files, xlsx_files
from battles.spreadsheets.catalogue import Catalogue, digest
from battles.spreadsheets.charsets import CHARSETS
from battles.spreadsheets.reading import Reading, read
from battles.spreadsheets.sheet import FILE_BYTES, MOST_ENTRIES, SheetError
from battles.visibility.access import campaign_run_by, role_in

MOST_ROWS = 2 * MOST_ENTRIES  # with room for subheadings
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def routes(catalogue: Catalogue[Any]) -> list[URLPattern]:
    """To be included under the catalogue's own address. They are named ROUTE-import, ROUTE-csv and ROUTE-xlsx."""
    known = {"catalogue": catalogue}
    exports = [
        path(f"export.{kind}", export, known | {"kind": kind}, name=f"{catalogue.route}-{kind}")
        for kind in ("csv", "xlsx")
    ]
    return [path("import/", import_page, known, name=f"{catalogue.route}-import"), *exports]


@require_safe
def export(request: HttpRequest, campaign_id: int, catalogue: Catalogue[Any], kind: str) -> HttpResponse:
    campaign, _ = role_in(request.user.pk, campaign_id)
    table = catalogue.for_campaign(campaign).table(campaign)
    if kind == "csv":
        response = HttpResponse(csv_files.write(table), "text/csv; charset=utf-8")
    else:
        response = HttpResponse(xlsx_files.write(catalogue.title, table), XLSX)
    name = slugify(f"{campaign.name} {catalogue.title}")
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{kind}") or ""
    return response


@login_required
def import_page(request: HttpRequest, campaign_id: int, catalogue: Catalogue[Any]) -> HttpResponse:
    """Choose a file, see what it would change, and confirm. Between the two, its rows travel in the form."""
    campaign = campaign_run_by(request.user.pk, campaign_id)
    catalogue, sent = catalogue.for_campaign(campaign), request.POST or QueryDict()
    encoding = asked if (asked := request.POST.get("encoding", "")) in CHARSETS else ""
    context: dict[str, Any] = {"campaign": campaign, "catalogue": catalogue, "charsets": CHARSETS}
    context |= {"encoding": encoding, "source": "", "faults": []}
    try:
        if (data := _file(request, catalogue)) is not None:
            reading = read(data, catalogue.layout, MOST_ROWS, encoding)
            if reading.encoding:
                context |= {"encoding": reading.encoding, "source": _seal(data.decode("latin-1"), catalogue)}
        elif "rows" in sent:
            reading = msgspec.convert(_unseal(str(sent["rows"]), catalogue), Reading)
        elif request.method == "POST":
            raise SheetError("Choose a file first.")
        else:
            return render(request, "battles/spreadsheets/import.html", context)
        changes = catalogue.merge(campaign, reading.rows, request.POST.get("seen", ""))
    except SheetError as error:
        return render(request, "battles/spreadsheets/import.html", context | {"faults": error.faults})
    new = [change for change in changes if change.is_new]
    changed = [change for change in changes if change.is_due and not change.is_new]
    if "seen" in request.POST and (request.POST["seen"] == digest(changes) or not (new or changed)):
        # The second half of a double click finds nothing left to do.
        done = f"{len(new)} new, {len(changed)} changed" if new or changed else "the list now matches it"
        messages.success(request, f"The file is imported: {done}.")
        return redirect(catalogue.route, campaign.pk)
    context |= {
        "new": new,
        "changed": changed,
        "same": [change for change in changes if not change.is_due],
        "notes": reading.notes,
        "rows": _seal(msgspec.to_builtins(reading), catalogue),
        "seen": digest(changes),
        "overtaken": "seen" in request.POST,
    }
    return render(request, "battles/spreadsheets/preview.html", context)


def _file(request: HttpRequest, catalogue: Catalogue[Any]) -> bytes | None:
    """As it is uploaded, or as it comes back from its preview to be read in another character set."""
    if upload := request.FILES.get("file"):
        return bytes(upload.read(FILE_BYTES + 1))
    if source := request.POST.get("source"):
        return str(_unseal(source, catalogue)).encode("latin-1", "replace")
    return None


def _seal(value: object, catalogue: Catalogue[Any]) -> str:
    return signing.dumps(value, salt=catalogue.route, compress=True)


def _unseal(sealed: str, catalogue: Catalogue[Any]) -> object:
    try:
        return signing.loads(sealed, salt=catalogue.route)
    except signing.BadSignature:
        raise SheetError("That preview can no longer be used. Choose the file again.") from None
