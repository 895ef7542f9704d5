"""A person's details, checked the same way whether they are typed or imported."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from .birthdays import Birthday, read_birthday
from .editing import EditForm
from .models import Member
from .phones import read_phone


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """A browser counts a line's end as one character, and sends it as two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class LineField(forms.CharField):
    """One line of text, however it was spaced or broken."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class PhoneField(LineField):
    widget = forms.TelInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=40, required=False, **kwargs)

    def clean(self, value: Any) -> str:
        return read_phone(super().clean(value))


class MailField(forms.EmailField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, required=False, **kwargs)

    def clean(self, value: Any) -> str:
        email: str = super().clean(value)
        if not email.isprintable():
            raise ValidationError("Enter a valid email address.")
        return email.lower()


class DetailsForm(EditForm):
    first_name = LineField(max_length=40)
    last_name = LineField(max_length=40, required=False)
    phone = PhoneField()
    email = MailField()
    address = LineField(max_length=200, required=False, help_text="For nights at this house.")
    birthday = LineField(max_length=40, required=False, help_text="Like March 14. No year needed.")
    food_notes = LineField(max_length=200, required=False, help_text="Allergies, or foods to skip.")
    wants_reminders = forms.BooleanField(
        label="Send reminders before each night", required=False, initial=True
    )

    def __init__(self, *args: Any, instance: Member | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if instance:
            self.initial = {name: getattr(instance, name, "") for name in self.fields}

    def clean_birthday(self) -> Birthday | None:
        return read_birthday(self.cleaned_data["birthday"])

    @property
    def full_name(self) -> str:
        return "{first_name} {last_name}".format(**self.cleaned_data).strip()

    @property
    def details(self) -> dict[str, Any]:
        """Values for `Member`'s fields."""
        details = {name: self.cleaned_data[name] for name in DetailsForm.base_fields}
        details["birthday_month"], details["birthday_day"] = details.pop("birthday") or (None, None)
        return details
