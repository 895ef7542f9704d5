"""After a restore, no screen or process may mistake what it has kept for the night as it stands."""

from django.db.models import F
from django.db.models.functions import Greatest

from games.live import hub
from games.models import Game
from games.models.game import fresh_version
from members.signin.organizers import recheck_open_screens


def start_over(*, above: int) -> None:
    """Give every game a version that was never given out. `above` is the highest one known."""
    fresh = fresh_version(above)
    Game.objects.update(version=Greatest(F("version") + 1, fresh))
    # Screens get the restored state first, since those that were signed in can't reconnect.
    for night_id in Game.objects.values_list("night_id", flat=True):
        hub.notify(night_id)
    recheck_open_screens()
