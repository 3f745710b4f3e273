"""An Atom feed for each public campaign."""

import re
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.feedgenerator import Atom1Feed
from django.views.decorators.http import conditional_page, require_safe

from battles.visibility.access import role_in
from battles.visibility.latest import latest_posts

ENTRIES = 40
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Feed(Atom1Feed):
    def root_attributes(self) -> dict[str, Any]:
        """A post may link to the site without naming it."""
        return super().root_attributes() | {"xml:base": f"{settings.SITE_URL}/"}


@require_safe
@conditional_page
def campaign_feed(request: HttpRequest, campaign_id: int) -> HttpResponse:
    campaign, _ = role_in(None, campaign_id)
    feed = Feed(
        title=_xml(campaign.name),
        link=settings.SITE_URL + campaign.get_absolute_url(),
        description="",
        subtitle=_xml(campaign.about),
        feed_url=settings.SITE_URL + reverse("campaign-feed", args=[campaign.pk]),
        language="en",
    )
    for shown_post in latest_posts(campaign, ENTRIES):
        entry, link = shown_post.entry, settings.SITE_URL + reverse("post", args=[shown_post.entry.key])
        feed.add_item(
            title=_xml(f"{shown_post.thread.title} #{entry.number}: {entry.name}"),
            link=link,
            unique_id=link,
            description=_xml(render_to_string("archive/feed_entry.html", {"entry": entry}).strip()),
            author_name=_xml(entry.author),
            pubdate=entry.created_at,
            updateddate=entry.changed_at,
        )
    return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def _xml(text: str) -> str:
    """XML has no way at all to write these characters."""
    return NOT_XML.sub("", text)
