from typing import Any

from django import template

from schedule.models import Night, Photo
from schedule.photos.album import has_happened

register = template.Library()
register.filter(Night.has_gift_money)
ON_A_NIGHTS_PAGE = 12


@register.inclusion_tag("photos/strip.html", takes_context=True)
def night_photos(context: template.Context, night_id: int, night: Night | None = None) -> Any:
    """Its first photos, in one query. Give `night` unless it is known to have been played."""
    photos = list(Photo.objects.filter(night=night_id).order_by("pk"))
    return {
        "night_id": night_id,
        "photos": photos[:ON_A_NIGHTS_PAGE],
        "count": len(photos),
        "may_add": not night or has_happened(night, context["request"].club.today()),
    }
