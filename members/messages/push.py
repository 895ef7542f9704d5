"""Turning a message into a notification, and handing it to a browser's push service."""

import json
import re
import ssl
from base64 import urlsafe_b64encode
from contextlib import closing
from functools import cache
from http.client import HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import truststore
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac

from members.models import Device, Message
from members.site import absolute_url

from .trouble import NotSent

# A member's browser says where to send, so anywhere else could be a machine behind our firewall.
# Chrome and its kin, Chromium's own builds, Firefox, Safari and Edge.
SERVICES = (
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com"
)
WAIT_SECONDS = 15
LONGEST_KEPT_SECONDS = 28 * 24 * 60 * 60
# A service need take only 4,096 bytes, and a letter can be four.
LONGEST_BODY = 600


def is_push_service(endpoint: str) -> bool:
    return bool(re.fullmatch(rf"https://({SERVICES})/[!-~]+", endpoint))


class Keys(NamedTuple):
    private_pem: bytes
    public_pem: bytes
    point: bytes


def public_key() -> str:
    """What a browser subscribes with, and will then take messages only from."""
    return urlsafe_b64encode(_keys(settings.SECRET_KEY).point).decode().rstrip("=")


@cache
def _keys(secret: str) -> Keys:
    """From the club's secret key, which is made once, kept in the database and never copied out."""
    # These are large, like `webpush`, and many clubs will never need them.
    from cryptography.hazmat.primitives import serialization as s  # noqa: PLC0415
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    number = int(salted_hmac("push", "", secret, algorithm="sha256").hexdigest(), 16)
    key = ec.derive_private_key(number >> 1, ec.SECP256R1())  # 255 bits always fit the curve.
    return Keys(
        key.private_bytes(s.Encoding.PEM, s.PrivateFormat.PKCS8, s.NoEncryption()),
        key.public_key().public_bytes(s.Encoding.PEM, s.PublicFormat.SubjectPublicKeyInfo),
        key.public_key().public_bytes(s.Encoding.X962, s.PublicFormat.UncompressedPoint),
    )


def seal(device: Device, notification: dict[str, str], seconds: int = 0) -> Any:
    """Encrypted for that device alone, and signed. Keys that are no good raise ValueError."""
    from webpush import WebPush, WebPushSubscription  # noqa: PLC0415

    ours = _keys(settings.SECRET_KEY)
    sender = WebPush(
        ours.private_pem,
        ours.public_pem,
        # Apple wants an address at a real domain, and no member's is any of its business.
        subscriber=f"bunco@{urlsplit(absolute_url('/')).hostname}",
        ttl=seconds,
    )
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    subscription = WebPushSubscription.model_validate({"endpoint": device.endpoint, "keys": keys})
    return sender.get(json.dumps(notification, ensure_ascii=False), subscription)


def send(device: Device, message: Message) -> None:
    """Raises NotSent, which is for good if the device will never take another."""
    if not is_push_service(device.endpoint):
        raise NotSent("That is not a browser’s push service.", for_good=True)
    fresh_for = int((message.stale_at - timezone.now()).total_seconds())
    sealed = seal(device, _notification(message), min(max(fresh_for, 0), LONGEST_KEPT_SECONDS))
    # A sleeping phone puts off what is not urgent, and the first sub to answer has the seat.
    headers = sealed.headers | {"urgency": "high", "content-type": "application/octet-stream"}
    host, _, path = device.endpoint.removeprefix("https://").partition("/")
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        # Unlike urllib, this follows no redirect.
        with closing(HTTPSConnection(host, timeout=WAIT_SECONDS, context=context)) as service:
            service.request("POST", f"/{path}", sealed.encrypted, headers)
            status = service.getresponse().status
    except (OSError, HTTPException) as error:
        raise NotSent(f"{host} can’t be reached ({error}).") from error
    if not 200 <= status < 300:
        raise NotSent(f"{host} answered {status}.", for_good=status in (404, 410))


def _notification(message: Message) -> dict[str, str]:
    body = message.body
    return {
        "title": message.subject,
        "body": body if len(body) <= LONGEST_BODY else f"{body[:LONGEST_BODY]}…",
        "path": message.path or "/",
        "tag": message.topic,
    }
