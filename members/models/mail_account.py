import base64
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.utils.crypto import salted_hmac

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

_connected: ContextVar[bool | None] = ContextVar("connected", default=None)


class MailAccount(models.Model):
    """The mailbox that an organizer has connected. It is left out of backups and exports."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    address = models.CharField(max_length=254)
    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    username = models.CharField(max_length=254)
    # Encrypted, so that a database server which logs its statements doesn't log the password.
    sealed_password = models.TextField()

    class Meta:
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_mail_account"),)

    @property
    def password(self) -> str:
        return _seal().decrypt(self.sealed_password).decode()

    @password.setter
    def password(self, password: str) -> None:
        self.sealed_password = _seal().encrypt(password.encode()).decode()


def _seal() -> "Fernet":
    from cryptography.fernet import Fernet  # noqa: PLC0415 (large, and many clubs never need it)

    key = salted_hmac("mail account", "", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))


def account_in_use() -> MailAccount | None:
    """None with EMAIL_URL, which wins."""
    return None if settings.EMAIL_ENABLED else MailAccount.objects.first()


@contextmanager
def knowing(*, connected: bool) -> Iterator[None]:
    """A request learns this along with the club, so that no page makes a query for it."""
    token = _connected.set(connected)
    try:
        yield
    finally:
        _connected.reset(token)


def mail_is_on() -> bool:
    known = _connected.get()
    return settings.EMAIL_ENABLED or (MailAccount.objects.exists() if known is None else known)
