"""Money as people read and type it. Everywhere else it is whole cents."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

MAX_CENTS = 100_000_00
MAX_DUES = 1000_00
MAX_LENGTH = 20
# A comma must start a group of three, so "5,00" is never read as five hundred.
_AMOUNT = re.compile(r"\$? *([0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.([0-9]*))?")


def dollars(cents: int) -> str:
    whole, rest = divmod(abs(cents), 100)
    return f"{'−' if cents < 0 else ''}${whole:,}" + (f".{rest:02}" if rest else "")


def signed(cents: int) -> str:
    return f"{'+' if cents > 0 else ''}{dollars(cents)}"


class DollarsField(forms.Field):
    """Takes `5`, `$5`, `5.00` or `1,200`. Its initial and cleaned values are cents."""

    def __init__(
        self, *, allow_zero: bool = False, max_cents: int = MAX_CENTS, **kwargs: Any
    ) -> None:
        self.allow_zero = allow_zero
        self.max_cents = max_cents
        super().__init__(**kwargs)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": "decimal", "autocomplete": "off", "maxlength": MAX_LENGTH}

    def prepare_value(self, value: Any) -> Any:
        return dollars(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        text = "" if value is None else str(value).strip()
        if not text:
            return None
        if len(text) > MAX_LENGTH:
            raise ValidationError("That is too long for an amount. Write it like 5 or 12.50.")
        if re.match(r"\$? *[-−–(]", text):
            raise ValidationError("An amount can’t be negative. Write it like 5 or 12.50.")
        match = _AMOUNT.fullmatch(text)
        if not match and re.fullmatch(r"[$0-9,. ]*,[0-9,. ]*", text):
            raise ValidationError(
                "That comma could mean two things. Use a period before cents, like 1,200.50."
            )
        if not match or not any(match.groups()):
            raise ValidationError("Write the amount in numbers, like 5 or 12.50.")
        whole, fraction = match.groups("")
        if len(fraction) > 2:
            raise ValidationError("That is finer than a cent. Use two digits after the period.")
        return int(whole.replace(",", "") or 0) * 100 + int(fraction.ljust(2, "0"))

    def validate(self, value: int | None) -> None:
        super().validate(value)
        if value == 0 and not self.allow_zero:
            raise ValidationError("The amount must be more than $0.")
        if value and value > self.max_cents:
            raise ValidationError(f"That is too much. The most is {dollars(self.max_cents)}.")
