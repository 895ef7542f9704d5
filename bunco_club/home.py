from django.http import HttpResponse
from django.shortcuts import render

from members.access import Request


def home(request: Request) -> HttpResponse:
    return render(request, "base.html")
