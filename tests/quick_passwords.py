"""The real entry point with quick password hashing, for the server that tests share."""

from django.conf import settings

from bunco_club.cli import main

if __name__ == "__main__":
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    main()
