"""The real entry point, with one more address: the baseline that everything is compared with."""

import os

from bunco_club.cli import main

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_club.settings"
    from django.conf import settings

    settings.ROOT_URLCONF = "bench.urls"
    main()
