"""One person: her details, and what an organizer can do for her."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html

from members import people
from members.access import Request, organizer_only, saying_why_not, sent
from members.forms import DetailsForm
from members.models import Member
from members.signin.fresh import again_path, is_fresh
from schedule.changes import changing

from .steps import onward


def me(request: Request) -> HttpResponse:
    return _edit(request, request.user)


@organizer_only
def member_page(request: Request, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member.objects.listed(), pk=member_id)
    context = {
        "member": member,
        "has_details": any(getattr(member, detail) for detail in (*people.NO_DETAILS, "face_id")),
    }
    return render(request, "members/member.html", context)


@organizer_only
def edit_member(request: Request, member_id: int) -> HttpResponse:
    return _edit(request, get_object_or_404(Member.objects.listed(), pk=member_id))


def _edit(request: Request, member: Member) -> HttpResponse:
    form = DetailsForm(sent(request), instance=member)
    mine = member.pk == request.user.pk
    if not people.may_edit_email(member, request.user):
        form.fields["email"].disabled = True
        form.fields["email"].help_text = "She’s an organizer, so only she can change this."
    elif member.keeps_money and request.user.is_organizer and not is_fresh(request):
        form.fields["email"].disabled = True
        form.fields["email"].help_text = format_html(
            'To change this, <a href="{}">sign in once more</a>.', again_path(request.path)
        )
    if form.is_valid():
        with saying_why_not(request, form):
            with changing(request.user) as change:
                people.update_details(member, by=request.user, **form.details)
            messages.success(request, "Saved.")
            if change.made_errand:
                return onward(request, "/")
            return redirect("me") if mine else redirect("member", member.pk)
    return render(request, "members/edit.html", {"form": form, "member": member, "mine": mine})


@organizer_only
def erase_details(request: Request, member_id: int) -> HttpResponse:
    member = get_object_or_404(Member.objects.listed(), pk=member_id)
    if request.method != "POST":
        return render(request, "members/erase.html", {"member": member})
    with saying_why_not(request), changing(request.user):
        people.erase_details(member)
        messages.success(request, f"{member.label}’s contact details are erased.")
    return redirect("member", member.pk)
