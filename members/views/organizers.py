"""Naming organizers, and their passwords."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from members import organizers
from members.access import Refused, Request, organizer_only
from members.fresh import is_fresh, sign_in_again, sign_in_as
from members.models import Member
from members.sign_in_forms import NewOrganizerForm, NewPasswordForm


@organizer_only
def make_organizer(request: Request, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=member_id)
    if member.is_organizer:
        return redirect("member", member.pk)
    if not is_fresh(request):
        return sign_in_again(request)
    data = request.POST if request.method == "POST" else None
    initial = {"username": member.first_name.lower(), "email": member.email}
    form = NewOrganizerForm(data, initial=initial, member=member)
    if form.is_valid():
        try:
            organizers.make_organizer(member, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            news = f"{member.label} is now an organizer. Tell her her sign-in name and password."
            messages.success(request, news)
            return redirect("member", member.pk)
    return render(request, "members/make_organizer.html", {"member": member, "form": form})


@organizer_only
def step_down(request: Request, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member, pk=member_id)
    if request.method != "POST":
        return render(request, "members/step_down.html", {"member": member})
    try:
        organizers.step_down(member)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("member", member.pk)
    messages.success(request, f"{member.label} is no longer an organizer.")
    if member.pk != request.user.pk:
        return redirect("member", member.pk)
    sign_in_as(request, member)  # She stays signed in here, as a member.
    return redirect("members")


@organizer_only
def change_password(request: Request) -> HttpResponse:
    """A fresh sign-in stands for the old one, which she may have forgotten."""
    if not is_fresh(request):
        return sign_in_again(request)
    her = request.user
    data = request.POST if request.method == "POST" else None
    form = NewPasswordForm(data, initial={"username": her.username}, member=her)
    if form.is_valid():
        organizers.set_sign_in(her, **form.cleaned_data)
        update_session_auth_hash(request, her)
        messages.success(request, "Your password is changed. Your other devices are signed out.")
        return redirect("me")
    return render(request, "members/password.html", {"form": form})
