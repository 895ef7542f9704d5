"""The ways to say each kind of fact, which are used in turn.

A wording claims no more than its fact does. A club names its own trophies, so no verb may depend on
whether one is plural.
"""

from games.rules.measures import measures
from members.prose import and_list

from .evening import Evening, Fact

WORDINGS = {
    # As a roll is entered
    "takes_first": (
        "{other} brought the {trophy}, and {who} is the first to take {them}!",
        "Thank you for bringing the {trophy}, {other}. {who} will take {them} from here!",
    ),
    "gets": ("{who} has the {trophy}!", "Make way for {who} and the {trophy}!"),
    "takes": (
        "{who} takes the {trophy} from {other}!",
        "{other}, kindly pass the {trophy} to {who}.",
        "Special delivery for {who}: the {trophy}, with love from {other}.",
        "It was lovely while it lasted, {other}. {who} has the {trophy}!",
        "{who} swoops in and takes the {trophy} from {other}!",
        "Thanks for keeping the {trophy} warm, {other}. It’s {who}’s turn!",
        "A new home for the {trophy}! {other}, hand {them} to {who}.",
        "{other}, wave goodbye to the {trophy}. {who} has {them} now!",
        "{who} would like the {trophy}, please, {other}.",
        "Hold on tight, {who}! You have the {trophy}, courtesy of {other}.",
    ),
    "takes_back": (
        "{who} takes the {trophy} right back from {other}!",
        "It seems you were only borrowing the {trophy}, {other}. {who} has {them} back!",
        "{who} must have missed the {trophy}. Hand {them} back, {other}!",
    ),
    "takes_again": (
        "Bunco number {n} for {who}, and she takes the {trophy} from {other}!",
        "That’s {n} Buncos for {who}! {other}, she’ll have the {trophy}, please.",
        "{who} is up to {n} Buncos! You know what to do with the {trophy}, {other}.",
        "What did {who} have for dinner? {n} Buncos! Pass her the {trophy}, {other}.",
    ),
    "keeps": (
        "{who} again! She keeps the {trophy}.",
        "Nobody get up. {who} already has the {trophy}!",
        "{who} is not letting go of the {trophy}!",
    ),
    "keeps_again": (
        "Bunco number {n} for {who}, and she keeps the {trophy}!",
        "That’s {n} Buncos for {who}, who is getting attached to the {trophy}.",
    ),
    "first_tonight": (
        "The first Bunco of the night goes to {who}!",
        "{who} gets us started, with tonight’s first Bunco!",
    ),
    "on_the_board": (
        "{who} is on the board, with her first Bunco tonight!",
        "There it is! {who}’s first Bunco of the night.",
        "Welcome to tonight’s Bunco list, {who}!",
        "A Bunco for {who}! Give her a hand.",
        "{who} makes it look easy. That’s a Bunco!",
        "Whatever you just did, {who}, do it again!",
        "Somebody take a picture. {who} has a Bunco!",
    ),
    "again": (
        "That’s Bunco number {n} for {who}!",
        "{who} does it again! That makes {n} tonight.",
        "Another one for {who}! She’s up to {n} Buncos.",
        "Save some for the rest of us, {who}. That’s {n} Buncos!",
        "The dice like {who} tonight. {n} Buncos!",
        "{n} Buncos for {who}, and counting!",
    ),
    "takes_the_lead": (
        "{who} takes the lead, with {amount}!",
        "That puts {who} out in front, with {amount}!",
        "Look out, everyone. {who} moves ahead, with {amount}!",
    ),
    # Milestones
    "first_ever": (
        "Let’s hear it for {who}, who now has her first Bunco in the club’s book!",
        "A big hand for {who}, and her first Bunco in the club’s book!",
    ),
    "record": (
        "The club record was {amount} in a night. Not anymore! {who} {has} beaten it.",
        "Get out the record book! It said {amount} in a night, and {who} {has} topped it.",
    ),
    "record_run": (
        "The club record was {amount} in a row. Not anymore! {who} {has} beaten it.",
        "Get out the record book! It said {amount} in a row, and {who} {has} topped it.",
    ),
    # As a round opens
    "last_round": ("Last round, everyone!", "This is it, the last round!"),
    "time_is_short": ("This could be the last round!",),
    "dessert": ("Here’s something to chew on.", "Here’s how things stand."),
    "also_leads": ("And {who} is ahead with {amount}, too!",),
    "holds": (
        "{who} has the {trophy}, for now.",
        "Can {who} hang on to the {trophy}?",
    ),
    "leads": (
        "{who} leads with {amount}.",
        "{who} is out in front with {amount}.",
        "The one to catch is {who}, with {amount}.",
    ),
    "close": (
        "{who} leads with {amount}, and {other} {other_is} just one behind.",
        "{who} has {amount}, with {other} right on her heels.",
        "It’s {who} by a nose, with {amount}. {other} {other_is} one back.",
    ),
    "tied": (
        "{who} are tied for the lead, with {amount} each.",
        "{who} are neck and neck at the top, with {amount} each.",
        "{who} share the lead, at {amount}.",
    ),
    "crowd": (
        "{players} of you are tied for the lead, with {amount} each.",
        "It’s crowded at the top: {players} of you have {amount}.",
    ),
    "streak": (
        "{who} {has} won {n} in a row!",
        "That’s {n} straight wins for {who}. Somebody check those dice!",
        "{who} {who_is} on a roll: {n} wins in a row!",
        "Is it warm in here? {who} {has} won {n} straight!",
    ),
    "luck_turns": (
        "The dice have come around for {who}. That’s a win!",
        "A well-earned win for {who}. Let’s hear it!",
        "Good things come to those who wait. A win for {who}!",
    ),
    "everyone": (
        "It’s official: everybody has won a round tonight!",
        "Every single one of you has now won a round!",
    ),
    "ghost": (
        "{who} won that one with a ghost for a partner. Spooky!",
        "A win for {who} and the ghost, who is too modest to take a bow.",
        "{who} and the ghost make quite a team. That’s a win!",
    ),
    "no_bunco": (
        "No Bunco yet tonight. Who will be first?",
        "Still waiting on tonight’s first Bunco. Try blowing on the dice!",
        "The first Bunco of the night is still up for grabs.",
    ),
    "so_far": (
        "That’s {amount} so far tonight, from {players} of you.",
        "This room is up to {amount}. Keep them coming!",
    ),
    # The night's story
    "set_a_record": ("{who} set a club record, with {amount} in one night!",),
    "ran_a_record": ("{who} set a club record, with {n} wins in a row!",),
    "had_her_first": ("A first Bunco in the club’s book for {who}!",),
    "ran": (
        "There was no stopping {who}: {n} wins in a row.",
        "{who} went on a tear, and won {n} in a row.",
    ),
    "traveled": (
        "The {trophy} changed hands {n} times, and ended up with {who}.",
        "After changing hands {n} times, the {trophy} settled on {who}.",
    ),
    "in_all": (
        "{amount} in one night, and {players} of us got to shout it.",
        "The neighbors may have heard: {amount}, from {players} of us.",
    ),
    "only_one": ("Only {who} got to shout “Bunco!”",),
    "none_at_all": ("Not one Bunco all night. The dice are saving them up.",),
}


def in_words(night: Evening, fact: Fact, turn: int) -> str:
    ways, named = WORDINGS[fact.kind], measures(night.rules)
    trophy = next((t for t in night.rules.trophies if t.key == fact.trophy), None)
    return tidy(
        ways[turn % len(ways)].format(
            who=names(night, fact.who),
            has="have" if fact.who[1:] else "has",
            who_is="are" if fact.who[1:] else "is",
            other=names(night, fact.other),
            other_is="are" if fact.other[1:] else "is",
            n=fact.number,
            amount=fact.measure and named[fact.measure].words(fact.number),
            players=fact.players,
            trophy=trophy and trophy.name,
            them=trophy and trophy.them,
        )
    )


def names(night: Evening, members: tuple[int, ...]) -> str:
    return and_list([night.names[member] for member in members])


def tidy(words: str) -> str:
    """A sentence may end with "Gina T."."""
    return words.replace("..", ".")
