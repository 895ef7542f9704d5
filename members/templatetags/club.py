"""Small things that every app's pages draw: dice, dollars, lists of names and the current tab."""

import re
from collections.abc import Iterable

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from members import assets
from members.amounts import dollars, signed
from members.drawn import drawn
from members.messages import contact, push
from members.models import Member
from members.names import and_list
from members.phones import dial
from members.site import absolute_url, links_open_from_home

register = template.Library()
register.filter(dollars)
register.filter(signed)
register.filter(and_list)
register.filter(dial)
register.filter(contact.map_url)
register.filter(absolute_url)

# The stylesheet shows the pips that belong to `data-face`, so a script can turn a die over.
_PIPS = mark_safe(
    '<rect x="2" y="2" width="56" height="56" rx="13"/>'
    + "".join(
        f'<circle cx="{x}" cy="{y}" r="5.4"/>'
        for x, y in ((30, 30), (17, 43), (43, 17), (17, 17), (43, 43), (17, 30), (43, 30))
    )
)


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> SafeString:
    """The club's tabs, with the one for this page or its section marked."""
    request = context.get("request")
    her, club, path = (getattr(request, name, None) for name in ("user", "club", "path"))
    signed_in = bool(her and her.is_authenticated)
    section = re.match(r"(/[\w-]{1,20}/|/$)?", path or "")
    return drawn(
        "navigation.html",
        signed_in=signed_in,
        is_organizer=getattr(her, "is_organizer", False),
        has_story=bool(club and (club.story_for if signed_in else club.story_is_public)),
        section=section and section[0],
        is_its_front=bool(section and section[0] == path),
    )


@register.filter
def paired(these: Iterable[object], those: Iterable[object]) -> list[tuple[object, object]]:
    return list(zip(these, those, strict=False))


@register.simple_tag
def stylesheet(name: str) -> SafeString:
    return assets.inline(f"css/{name}.css").html


@register.simple_tag
def script(name: str) -> SafeString:
    return assets.module(f"{name}.js")


@register.simple_tag
def die(face: int, style: str = "") -> SafeString:
    return format_html(
        '<svg class="die {}" data-face="{}" viewBox="0 0 60 60" role="img" aria-label="{}">'
        "{}</svg>",
        style,
        face,
        face,
        _PIPS,
    )


@register.simple_tag(takes_context=True)
def face(context: template.Context, member: Member | None, style: str = "") -> str:
    """Her photo, or else her initials, to go beside her name. Only members see either."""
    return portrait(member, style) if member and context["request"].user.is_authenticated else ""


@register.filter
def portrait(member: Member, style: str = "") -> str:
    """`face`, for a part of a members' page that is drawn without the request."""
    if not member.face_id:
        initials = '<span class="face {}" data-initials="{}" aria-hidden="true"></span>'
        return format_html(initials, style, member.initials)
    photo = '<img class="face {}" src="{}" alt="" width="48" height="48" loading="lazy">'
    return format_html(photo, style, reverse("picture", args=[member.face_id, "small"]))


@register.simple_tag
def command(words: str) -> SafeString:
    """As it is typed on the computer that runs the club."""
    return format_html("<code>{} {}</code>", settings.PROGRAM, words)


@register.simple_tag
def push_key() -> str:
    """Empty for a club that phones can't reach from home, where a notification would not open."""
    return push.public_key() if links_open_from_home() else ""


@register.simple_tag(takes_context=True)
def sms_url(context: template.Context, people: Iterable[Member] | None, words: str) -> str:
    return contact.sms_url(people or [], words, context["request"].headers.get("User-Agent", ""))
