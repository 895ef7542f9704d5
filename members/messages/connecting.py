"""Connecting the club's own mailbox, which is kept only once a test message has gone."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.utils import timezone

from members.access import Refused, ask
from members.forms import LineField, MailField
from members.models import Club, MailAccount, Member, Message

from .encryption import SSL_PORT, TLS_PORT
from .mail import Mailer, from_line
from .trouble import NotSent

# She is watching the page, and a host's proxy won't wait for long.
PATIENCE_SECONDS = 15
SERVERS = {
    "gmail.com": "smtp.gmail.com",
    "yahoo.com": "smtp.mail.yahoo.com",
    "aol.com": "smtp.aol.com",
    **dict.fromkeys(["icloud.com", "me.com", "mac.com"], "smtp.mail.me.com"),
}
PLAIN = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class MailAccountForm(forms.Form):
    address = MailField(label="The club’s email address")
    password = forms.CharField(
        label="Its app password",
        max_length=500,
        # Or her browser would fill in the password that she signs in to the club with.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    host = LineField(
        label="Mail server",
        max_length=253,
        required=False,
        widget=forms.TextInput(PLAIN),
        help_text="Your mail service calls it the outgoing or SMTP server.",
    )
    port = forms.IntegerField(
        min_value=1,
        max_value=65535,
        required=False,
        help_text=f"Blank means {TLS_PORT}. Some use {SSL_PORT}.",
    )
    username = LineField(
        label="User name",
        max_length=254,
        required=False,
        widget=forms.TextInput(PLAIN),
        help_text="Blank means the email address.",
    )

    def __init__(self, *args: Any, account: MailAccount | None = None) -> None:
        super().__init__(*args)
        self.fields["address"].required = True
        if account:
            self.initial = {"address": account.address}
            # Otherwise a new address would be tried, with its password, at the old one's server.
            if account.host != _server_for(account.address):
                self.initial |= {"host": account.host, "port": account.port}
            if account.username != account.address:
                self.initial["username"] = account.username

    @property
    def shows_server(self) -> bool:
        names = ("host", "port", "username")
        return any(self[name].value() or self[name].errors for name in names)

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        # Google shows one in groups of four, and the spaces come along when it is copied.
        if re.fullmatch(r"[a-z]{4}(\s[a-z]{4}){3}", password):
            password = "".join(password.split())
        return _sendable(password)

    def clean_username(self) -> str:
        return _sendable(self.cleaned_data["username"])

    def clean_address(self) -> str:
        return _sendable(self.cleaned_data["address"])

    def clean_host(self) -> str:
        host = self.cleaned_data["host"] or _server_for(self.cleaned_data.get("address", ""))
        if not host and not self.has_error("address"):
            ask(self, "host", "One more thing: which mail server does this address use?")
        if host and not re.fullmatch(r"[\w-]{1,63}(\.[\w-]{1,63})*", host, re.ASCII):
            raise ValidationError("Type just the server’s name, like smtp.example.com.")
        return str(host).lower()

    def account(self) -> MailAccount:
        typed = self.cleaned_data
        account = MailAccount(
            address=typed["address"],
            host=typed["host"],
            port=typed["port"] or TLS_PORT,
            username=typed["username"] or typed["address"],
        )
        account.password = typed["password"]
        return account


def _server_for(address: str) -> str:
    return SERVERS.get(address.rpartition("@")[2], "")


def _sendable(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ValidationError("This has a letter, such as é, that can’t be sent to a mail server.")
    return text


def connect(account: MailAccount, *, by: Member) -> str:
    """Returns where the test message went."""
    to = send_test(account, by=by)
    fields = ["address", "host", "port", "username", "sealed_password"]
    MailAccount.objects.bulk_create(
        [account], update_conflicts=True, unique_fields=["id"], update_fields=fields
    )
    Message.objects.filter(failures__gt=0).exclude(send_at=None).update(send_at=timezone.now())
    return to


def send_test(account: MailAccount | None, *, by: Member) -> str:
    """Returns where it went. With no account, it goes by EMAIL_URL."""
    to = by.email or (account.address if account else "")
    if not to:
        raise Refused("Add your own email address first, so that the test has somewhere to go.")
    name = Club.objects.get().name
    subject = f"A test from {name}"
    body = f"Hi {by.first_name},\n\nIt works! {name} can send email.\n"
    try:
        with Mailer(account, patience=PATIENCE_SECONDS) as mailer:
            mailer.hand_over(lambda: EmailMessage(subject, body, from_line(mailer.address), [to]))
    except NotSent as failure:
        raise Refused(f"The test message to {to} didn’t go. {failure}") from None
    return to
