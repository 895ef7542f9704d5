"""`python -m bunco_club`, for when the `bunco-club` command is not on the path."""

from bunco_club.cli import main

main()
