"""An *errand* is news that whoever made a change can pass on by text message.

It is for anyone whom neither email nor notifications reach. All of one change's errands make one
`Text`. The app sees her open it, but never whether it went, so nothing here says that it did.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import QuerySet

from members.messages import outbox
from members.messages.contact import mailto_url
from members.models import Member, Message
from members.names import and_list
from members.prose import MOST_NAMES, and_others
from members.site import absolute_url, links_open_from_home

from .models import Errand


@dataclass(frozen=True)
class Text:
    # Each errand, with its messages that are not getting through.
    parts: dict[Errand, list[Message]]

    @property
    def errand(self) -> Errand:
        """The first, which stands for them all."""
        return next(iter(self.parts))

    @property
    def people(self) -> list[Member]:
        return list({m.to: None for messages in self.parts.values() for m in messages})

    @property
    def names(self) -> str:
        return in_short(self.people)

    @property
    def words(self) -> str:
        said = self._said(lambda errand: errand.text)
        if not links_open_from_home() or any(errand.path for errand in self.parts):
            return said
        # Nobody's own link belongs in a group text.
        path = self.parts[self.errand][0].path if len(self.people) == 1 else "/"
        return f"{said} {absolute_url(path)}"

    @property
    def headlines(self) -> str:
        """With no address, phone number or link of anyone's own, for a sender not signed in."""
        return self._said(lambda errand: self.parts[errand][0].subject)

    @property
    def without_phone(self) -> str:
        return and_list([person.label for person in self.people if not person.phone])

    @property
    def mailto_url(self) -> str:
        if not any(person.email for person in self.people):
            return ""
        return mailto_url(self.people, "Bunco", self.words)

    def _said(self, say: Callable[[Errand], str]) -> str:
        paragraphs, everyone = [], len(self.people)
        for errand, messages in self.parts.items():
            for_a_few = len(messages) < everyone and len(messages) <= MOST_NAMES
            to = f"{in_short(message.to for message in messages)}: " if for_a_few else ""
            link = f" {absolute_url(errand.path)}" if errand.path and links_open_from_home() else ""
            paragraphs.append(f"{to}{say(errand)}{link}")
        return "\n\n".join(dict.fromkeys(paragraphs))


def _not_reaching(errands: QuerySet[Errand]) -> list[Message]:
    return outbox.not_reaching(Message.objects.filter(pk__in=errands.values("messages")))


def unreached(errands: QuerySet[Errand]) -> list[Member]:
    return [message.to for message in _not_reaching(errands)]


def as_one_text(errands: QuerySet[Errand]) -> Text | None:
    needed = {message.pk: message for message in _not_reaching(errands)}
    pairs = Errand.messages.through.objects.filter(message__in=needed).select_related("errand")
    parts = defaultdict(list)
    for pair in pairs.order_by("errand", "message"):
        parts[pair.errand].append(needed[pair.message_id])
    return Text(dict(parts)) if parts else None


def texts(errands: QuerySet[Errand]) -> list[Text]:
    """One for each change, the latest first."""
    whole = as_one_text(errands)
    changes: dict[tuple[int, str], dict[Errand, list[Message]]] = defaultdict(dict)
    for errand, messages in whole.parts.items() if whole else ():
        changes[errand.sender_id, errand.change][errand] = messages
    return [Text(parts) for parts in reversed(changes.values())]


def yet_to_text(errands: QuerySet[Errand]) -> str:
    """The names, leaving out texts that she has opened."""
    return in_short(unreached(errands.filter(opened=False)))


def in_short(people: Iterable[Member]) -> str:
    return and_others([person.label for person in dict.fromkeys(people)])


def drop_finished_errands() -> None:
    Errand.objects.exclude(messages__in=outbox.undelivered()).delete()
