"""Turning a message into an email, and handing it to the mail server."""

import ssl
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from email.utils import formataddr, parseaddr
from typing import Any, Self

import truststore
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.utils.crypto import salted_hmac

from members.models import Club, MailAccount, Member, Message
from members.signin.links import sign_in_link, sign_in_path
from members.site import absolute_url, links_open_from_home

from .encryption import SSL_PORT, crosses_a_network
from .trouble import NotSent, not_sent

# As RFC 5321 asks. A server that is slow to say OK has the message, and would get it twice.
WAIT_FOR_OK_SECONDS = 600


class Mailer:
    """One conversation with the mail server, begun when there is something to send."""

    def __init__(self, account: MailAccount | None, *, patience: float | None = None) -> None:
        """With no account, it is the server in EMAIL_URL."""
        self.backend: Any = get_connection(timeout=patience, **_options(account))
        self.address = account.address if account else settings.DEFAULT_FROM_EMAIL
        self.wait_for_ok = patience or WAIT_FOR_OK_SECONDS
        self.down: NotSent | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._hang_up()

    def send(self, message: Message) -> None:
        self.hand_over(lambda: _email(message, self.address))

    def hand_over(self, write: Callable[[], EmailMessage]) -> None:
        """It is written only once the server answers, since that may make a sign-in link."""
        self._connect()
        try:
            self.backend.send_messages([write()])
        except OSError as error:
            self._hang_up()
            raise not_sent(error) from error
        except ValueError as error:
            raise NotSent("Her address can’t be used for email.", for_good=True) from error

    def _connect(self) -> None:
        # A server that is down is waited for once, and not once for every message.
        if not self.down:
            # The system's own certificates: python.org's Python for the Mac comes with none.
            self.backend.ssl_context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            try:
                if self.backend.open():
                    self.backend.connection.sock.settimeout(self.wait_for_ok)
            except OSError as error:
                self.down = self._without_password(not_sent(error))
            except ValueError:
                self.down = NotSent("EMAIL_URL has a letter that can’t be sent to a mail server.")
        if self.down:
            raise self.down

    def _without_password(self, failure: NotSent) -> NotSent:
        """A server may repeat what it was told, and its words are stored and shown."""
        why = str(failure)
        if password := self.backend.password:
            for told in (f"\0{self.backend.username}\0{password}", password):
                why = why.replace(b64encode(told.encode()).decode(), "[hidden]")
            why = why.replace(password, "[hidden]")
        return NotSent(why)

    def _hang_up(self) -> None:
        with suppress(OSError):
            self.backend.close()


def _options(account: MailAccount | None) -> dict[str, Any]:
    if not account:
        return {}
    return {
        "host": account.host,
        "port": account.port,
        "username": account.username,
        "password": account.password,
        "use_ssl": account.port == SSL_PORT,
        "use_tls": account.port != SSL_PORT and crosses_a_network(account.host),
    }


def _club_name() -> str:
    return " ".join(Club.objects.get().name.split())


def _organizers() -> list[Member]:
    return list(Member.objects.organizers().order_by("pk"))


def from_line(address: str) -> str:
    # With no address of its own, the club writes as its organizer.
    sender = address or next((her.email for her in _organizers() if her.email), "bunco@localhost")
    name, sender = parseaddr(sender)
    return formataddr((name or _club_name(), sender))


def _email(message: Message, address: str) -> EmailMessage:
    others = [organizer for organizer in _organizers() if organizer != message.to]
    paragraphs = [f"Hi {message.to.first_name},", message.body, _how_to_answer(message, others)]
    sender = from_line(address)
    # The same id on every try, so a mailbox can drop a copy sent just before a power cut.
    mail_id = salted_hmac("message", f"{message.key} {message.created_at}").hexdigest()
    return EmailMessage(
        subject=message.subject,
        body="\n\n".join(filter(None, [*paragraphs, _club_name()])) + "\n",
        from_email=sender,
        to=[message.to.email],
        reply_to=[her.email for her in others if her.email],
        headers={
            "Message-ID": f"<{mail_id}@{parseaddr(sender)[1].rpartition('@')[2]}>",
            "Auto-Submitted": "auto-generated",
        },
    )


def _how_to_answer(message: Message, organizers: list[Member]) -> str:
    path = message.path
    if message.signs_in:
        path = sign_in_path(sign_in_link(message.to, emailed=True))
    if path and links_open_from_home():
        return f"{message.action}: {absolute_url(path)}"
    if not organizers:
        return ""
    her = max(organizers, key=lambda her: (bool(her.email), bool(her.phone)))
    ways = [her.email and "reply to this email", her.phone and f"call or text {her.phone}"]
    how = " or ".join(filter(None, ways))
    return f"To answer, or to ask about this, tell {her.full_name}{how and ': '}{how}."
