import io

from django.core.management import call_command

from bunco_club.management.commands import serve
from members.models import Member
from schedule.models import Night


class Command(serve.Command):
    help = "Serve a sample club from a throwaway folder. Never touches real data."

    def welcome(self, url: str) -> str:
        call_command("load_demo", stage="playing", stdout=io.StringIO())
        return ""
