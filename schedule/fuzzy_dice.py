"""Who has the fuzzy dice between nights: whoever took them home from the last one."""

from members.models import Member

# The id of the latest night to have been closed, of those that meet a further condition. One that
# is reopened for a correction keeps its holder, who still has the dice. It is SQL so that the home
# page can make it part of a query that it runs anyway.
LAST_CLOSED = """
    SELECT id FROM schedule_night WHERE (status = 'done' OR fuzzy_dice_holder_id IS NOT NULL) {}
    ORDER BY date DESC, id DESC LIMIT 1
"""
_EARLIER = "AND (date, id) < (SELECT date, id FROM schedule_night WHERE id = %s)"
_KEEPER = f"""
    SELECT member.* FROM members_member member
    JOIN schedule_night night ON member.id = fuzzy_dice_holder_id
    WHERE night.id = ({LAST_CLOSED.format(_EARLIER)})
"""


def fuzzy_dice_keeper(night_id: int) -> Member | None:
    """Who brings them to this night."""
    return next(iter(Member.objects.raw(_KEEPER, [night_id])), None)
