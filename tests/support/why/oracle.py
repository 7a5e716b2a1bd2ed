"""Holds each sentence of Why? against the moves listed and the position at its moment.

It reads only the sentence's words, the positions, the list of moves, and the records of what was done and
rolled. For the field that a space beat, it also reads who the candidates were. A sentence in a form that
it does not know is a failure.
"""

import re
import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files

from emptychair.core import records
from emptychair.core.trace import of_kind
from emptychair.games.fitl.board.cards import CARDS
from emptychair.games.fitl.board.spaces import INDEX, NAMES
from emptychair.games.fitl.rulebook import RULEBOOK
from support.why.board_words import MAP, Board, count

IDS = {NAMES[space]: id for id, space in INDEX.items()}
RATINGS = tomllib.loads((files("emptychair.games.fitl") / "packs/trung/ratings.toml").read_text("utf-8"))
_SPACE = "|".join(map(re.escape, sorted(IDS, key=len, reverse=True)))
_TRACKS = {"Agitate Total": "agitate_total", "ARVN Resources": "arvn_resources", "Econ": "econ"}
_FORMS = []


def form(pattern):
    """Registers the check of one form of sentence. SPACE, WHO and VALUE stand for those parts of it."""
    pattern = pattern.replace("SPACE", f"({_SPACE})").replace("WHO", "(US|ARVN|NVA|VC)")
    pattern = pattern.replace("VALUE", r"\((-?\d+)(?: at that moment)?\)")
    return lambda check: _FORMS.append((re.compile(pattern), check))


class Turn:
    """What happened in one turn. `tally` counts the claims that were upheld, and those left unsettled."""

    def __init__(self, before, after, trace, tally=None):
        self.before, self.trace, self.tally = before, trace, Counter() if tally is None else tally
        self.listed = [change.data for change in RULEBOOK.report(before, after, trace).changes]
        self.board_at = cache(self._board_at)
        self.deeds = of_kind(records.DeedDone, trace)

    def _board_at(self, index):
        state = self.before.copy()
        for record in self.trace[:index]:
            state.repeat(record)
        return Board(RULEBOOK.write_position(state))

    def check(self, because):
        reading = _Reading(self, because)
        text, _, summary = because.text.partition(" as part of the Event: ")
        for sentence in [f"{text} as part of the Event"] if summary else text.removesuffix(".").split(". "):
            matches = ((found, check) for pattern, check in _FORMS if (found := pattern.fullmatch(sentence)))
            found, check = next(matches, (None, None))
            assert found, f"no check knows the sentence {sentence!r}"
            verdict = check(reading, *(IDS.get(part, part) for part in found.groups()))
            assert verdict is None or verdict, f"{sentence!r} is false, in {because.text!r}"
            self.tally["unsettled" if verdict is None else "upheld"] += 1

    def moves(self, *, after=0):
        return of_kind(records.Moved, self.trace[after:])

    def acted_in(self, who, activity):
        return {one.space for one in self.deeds if (one.faction, one.activity) == (who.lower(), activity)}


class _Reading:
    """One answer, read sentence by sentence."""

    def __init__(self, turn, because):
        self.turn, self.space, self.index = turn, because.about, because.record
        self.record, self.rest = turn.trace[because.record], turn.trace[because.record :]
        self.who = self.activity = self.noun = None

    @property
    def board(self):
        return self.turn.board_at(self.index)

    def field(self, size, kind=None):
        """The spaces that the winner is compared with."""
        lots = [self.record.candidates, *(row.left for row in self.record.rows)]
        lot = [lot for lot in lots if len(lot) > 1][-1]
        if kind:
            fitting = [self.board.fits(space, kind) for space in lot]
            if None in fitting:
                return None
            lot = [space for space, fits in zip(lot, fitting, strict=True) if fits]
        assert len(lot) == int(size)
        return lot

    def is_tied(self, one, other):
        """By every row that can be read off the board."""
        for row in self.record.rows:
            merit, _, kind = row.text.partition(", among spaces that ")
            if kind and not all(self.board.fits(space, kind) for space in (one, other)):
                continue
            read = self.board.fits if merit.startswith("a space that ") else self.board.number
            words = re.sub(r"^(a space that|the \w+) ", "", merit)
            if read(one, words) != read(other, words) and None not in (read(one, words), read(other, words)):
                return False
        return {one, other} <= set(self.record.candidates)


def every(results):
    results = list(results)
    return False if False in results else None if None in results else True


def negated(result):
    return None if result is None else not result


# What was chosen


@form(r"WHO chose SPACE for (?!the |its |a )([^(]*?)(?: \(.*\))?")
def _(it, who, space, activity):
    return space == it.space and space in it.turn.acted_in(who, activity)


@form(r"(?:In [^,]*, )?WHO chose SPACE (to .*|for .*)")
def _(it, who, space, purpose):
    moves = it.turn.moves(after=it.index)
    happened = {
        "to gain pieces": [move.destination for move in moves],
        "to give up pieces": [move.origin for move in moves],
        "to have pieces flipped": [flip.space for flip in of_kind(records.Flipped, it.rest)],
        "for a shift": [shift.space for shift in of_kind(records.SupportSet, it.rest)],
    }
    return space in happened[purpose] if purpose in happened else None


@form(r"WHO moved (\d+) pieces? from SPACE to SPACE")
def _(it, who, number, origin, destination):
    moves = it.turn.moves(after=it.index)
    if (moves[0].origin, moves[0].destination, sum(moves[0].pieces.values())) != (
        origin,
        destination,
        int(number),
    ):
        return False
    # The list nets a turn's moves, so it may leave out one that another move has taken further or undone.
    is_chained = any(move.origin == destination or move.destination == origin for move in it.turn.moves())
    listed = [line for line in it.turn.listed if line.get("origin") == origin]
    return is_chained or any(line["destination"] == destination for line in listed)


@form(r"(?:In [^,]*, )?WHO (?:did not choose|tried) SPACE (?:as an origin for (.*))")
def _(it, who, space, activity):
    it.who, it.activity = who, activity
    origins = [move.origin for move in _during(it, records.Moved) if move.destination in MAP]
    return space == it.space and space not in origins


@form(r"(?:In [^,]*, )?WHO (?:did not choose|tried) SPACE (?:for|to) ([^(]*?)(?: \(.*\))?")
def _(it, who, space, activity):
    it.who, it.activity = who, activity
    begun = {one.faction for one in of_kind(records.ActivityBegun, it.turn.trace) if one.activity == activity}
    is_its_own = who.lower() in begun or activity[0].islower()
    return space == it.space and is_its_own and space not in it.turn.acted_in(who, activity)


def _during(it, kind):
    """Within the activity that the answer's moment belongs to."""
    trace = it.turn.trace
    start = max(at for at, one in enumerate(trace[: it.index]) if isinstance(one, records.ActivityBegun))
    end = next(at for at, one in enumerate(trace) if at >= it.index and isinstance(one, records.Stopped))
    return of_kind(kind, trace[start:end])


@form(r"SPACE lost (.*) to (?:WHO(?:'s ([^,]*))?|the Event)(?:, first in the bot's order of targets)?")
def _(it, space, pieces, who, activity):
    lost = Counter()
    for move in it.turn.moves(after=it.index):
        lost.update(move.pieces if move.origin == space and move.destination not in MAP else {})
    if not who and not of_kind(records.EventPlayed, it.turn.trace):
        return False
    claims = re.findall(r"(\d+) (\D+?)(?:, | and |$)", pieces)
    found = [sum(lost.values()) if noun == "pieces" else count(lost, noun) for _, noun in claims]
    return every(None if n is None else n >= int(claim[0]) for n, claim in zip(found, claims, strict=True))


@form(r"SPACE changed as part of (?:WHO's )?(.*)")
def _(it, space, who, whole):
    earlier = it.turn.trace[: it.index]
    wholes = {f"the {phase.name} Phase" for phase in of_kind(records.Phase, earlier)}
    wholes |= {"the Event" for _ in of_kind(records.EventPlayed, earlier)}
    wholes |= {"the card's own effect" for _ in of_kind(records.RoundCard, earlier)}
    wholes |= {f"{one.faction} turn" for one in of_kind(records.TurnBegun, earlier)}
    wholes |= {f"{one.faction} {one.activity}" for one in of_kind(records.ActivityBegun, earlier)}
    has_changed = it.board.held(space) != it.turn.board_at(it.index + 1).held(space)
    return has_changed and (f"{who.lower()} {whole}" if who else whole) in wholes


# Why it won


@form(r"(?:It|SPACE) was the only (?:origin left|candidate(?: that (.*))?)")
def _(it, _origin, wanted):
    return it.record.candidates == [it.space] and (it.board.fits(it.space, wanted) if wanted else True)


@form(r"(?:It|SPACE) tied with SPACE.* on every row, and (won|lost) a random draw")
def _(it, _subject, other, outcome):
    return it.is_tied(it.space, other) and it.record.space == (it.space if outcome == "won" else other)


@form(r"Spaces that (.*) come first, and of the (\d+) .* was the only one")
def _(it, kind, size):
    return every(_is_alone(it, it.field(size), kind))


def _is_alone(it, field, words):
    for space in field:
        yield it.board.fits(space, words) if space == it.space else negated(it.board.fits(space, words))


@form(r"Of the (\d+) (?:candidates|origins|still tied)(?: that (.*))?, only (?:it|SPACE) (.*)")
def _(it, size, kind, _origin, words):
    field = it.field(size, kind)
    return field and every(_is_alone(it, field, words))


@form(r"Of the (\d+) (?:candidates|origins|still tied)(?: that (.*))?, (?:it|SPACE) has the (\w+) (.*) VALUE")
def _(it, size, kind, _origin, extreme, noun, value):
    field, sign, it.noun = it.field(size, kind), 1 if extreme in ("most", "highest") else -1, noun
    if not field or it.board.number(it.space, noun) is None:
        return None
    others = [sign * it.board.number(space, noun) for space in field if space != it.space]
    return it.board.number(it.space, noun) == int(value) and sign * int(value) > max(others)


@form(r"Runners?-up: SPACE(?: and \d+ more)?(?: VALUE)?")
def _(it, space, value):
    number = it.board.number(space, it.noun) if value else None
    return space in it.record.candidates and space != it.space and (number is None or number == int(value))


# Why it lost


@form(r"It preferred SPACE, which has (more|fewer|a higher|a lower) (.*) VALUE")
def _(it, winner, comparative, noun, value):
    theirs, own = it.board.number(winner, noun), it.board.number(it.space, noun)
    if theirs is None:
        return None
    is_better = theirs > own if comparative in ("more", "a higher") else theirs < own
    return winner == it.record.space and theirs == int(value) and is_better


@form(r"It preferred SPACE, (?:which (.*)|since spaces that (.*) come first)")
def _(it, winner, merit, kind):
    words = merit or kind
    results = [it.board.fits(winner, words), negated(it.board.fits(it.space, words))]
    return winner == it.record.space and every(results)


@form(r"(?:That step of its card|The bot) wants a space that (.*)")
def _(it, words):
    return negated(it.board.fits(it.space, words))


@form(r"That needs (.*)")
def _(it, needs):
    return it.board.lacks_all(it.space, needs)


@form(r"The only candidates? (?:was|were) SPACE.*")
def _(it, first):
    return first in it.record.candidates and it.space not in it.record.candidates


@form(r"Its Activation roll failed first|WHO's .* ended because its Activation roll failed")
def _(it, _who):
    rolls = of_kind(records.ActivationRoll, it.turn.trace)
    return any(roll.roll is None or roll.roll <= roll.number for roll in rolls)


@form(
    r"Its move priorities (?:sent nothing|would send nothing|freed no more pieces)( from there)?(?: there)?"
)
def _(it, is_origin):
    ends = [move.origin if is_origin else move.destination for move in _during(it, records.Moved)]
    return it.space not in ends


@form(r"(.*) and (.*) cannot share a space")
def _(it, *activities):
    return any(it.space in it.turn.acted_in(it.who, activity) for activity in activities)


@form(r"SPACE is outside what the Event allows|The bot's own plan for this Event leaves it out")
def _(it, _space):
    return None if of_kind(records.EventPlayed, it.turn.trace) else False


@form(r"A Limited Operation has only (1) space|This .* has reached its limit of (\d+) spaces?")
def _(it, one, limit):
    return len(it.turn.acted_in(it.who, it.activity) - {None}) >= int(one or limit)


@form(r"Nothing came of it")
def _(it):
    return not any(it.space in records.spaces_changed(one) for one in _during(it, records.Moved))


@form(r"Another bot has just moved there")
def _(it):
    return any(deed.space == it.space and deed.faction != it.who.lower() for deed in it.turn.deeds)


@form(r"(.*) forbids it")
def _(it, title):
    return any(CARDS[one["card"]].title in title for one in it.board.position["lasting"]) or None


# Why an activity ended


@form(r"WHO's (.*) ended because it may use only (\d+) spaces?")
def _(it, who, activity, limit):
    if activity in ("Air Lift", "Transport", "Air Strike", "Ambush"):
        return None  # Their spaces include origins, or are not those of their targets.
    return len(it.turn.acted_in(who, activity) - {None}) >= int(limit)


@form(r"WHO's (.*) ended because it could pay for no more, with (.*)")
def _(it, _who, activity, levels):
    said = {_TRACKS[name]: int(value) for name, value in re.findall(r"(?:and )?(\w\D+) at (\d+)", levels)}
    tracks = it.board.position["tracks"]
    purse, *floor = said.values()
    dearest = 1 if activity == "Agitation" else 4
    return all(tracks[track] == value for track, value in said.items()) and purse - sum(floor) < dearest


@form(r"WHO's (.*) ended because it had no (.*) left to place")
def _(it, _who, _activity, nouns):
    state = it.turn.before.copy()
    for record in it.turn.trace[: it.index]:
        state.repeat(record)
    available = state.forces.counts_of(state.pieces[state.map.available])
    return all(count(available, noun) == 0 for noun in re.split(", | or ", nouns))


@form(r"WHO's (Agitation|Pacification) ended because no other (space was legal|legal space fitted its .*)")
def _(it, who, activity, _cause):
    """These two are simple enough to play out here (6.3)."""
    done, needs = it.turn.acted_in(who, activity), f"has COIN Control, Police and {who} Troops and no Support"
    if activity == "Agitation":
        needs = "has VC pieces and no COIN Control, and is not at Active Opposition"
        needs += (
            ", and has 2 VC Guerrillas"
            if 116 in (one["card"] for one in it.board.position["lasting"])
            else ""
        )
    else:
        done |= it.turn.acted_in("US", activity)
    return not any(it.board.fits(space, f"{needs}, and has Population") for space in MAP.keys() - done)


@form(r"WHO's Pacification ended because the US and ARVN had used the 4 spaces that they share")
def _(it, _who):
    return len(it.turn.acted_in("US", "Pacification") | it.turn.acted_in("ARVN", "Pacification")) == 4


@form(r"WHO's (.*) ended because the dice allowed no more (spaces|steps)")
def _(it, who, activity, unit):
    rolled = {roll.total for roll in of_kind(records.Roll, it.turn.trace)}
    if unit == "spaces":
        return len(it.turn.acted_in(who, activity)) in rolled
    start, steps = it.turn.board_at(0), 0
    for space in it.turn.acted_in("US", activity) | it.turn.acted_in("ARVN", activity):
        steps += it.board.number(space, "Support level") - start.number(space, "Support level")
        steps += start.number(space, "Terror") - it.board.number(space, "Terror")
    return steps in rolled


@form(r"WHO's (.*) ended because .*")
def _(it, who, activity):
    """`stops.py` checks the other causes while the activity is still open."""
    begun = of_kind(records.ActivityBegun, it.turn.trace)
    return None if records.ActivityBegun(who.lower(), activity) in begun else False


# Why the action


def _rating(card, faction):
    return RATINGS["ratings"].get(str(card), {}).get(faction, "none none").split()


@form(r"WHO (?:passed|(took|chose) ([^,]*?))(?: because (.*)|, as no earlier row of its chart applied)")
def _(it, who, verb, action, grounds):
    it.who = who
    names = {
        "the Event": "event",
        "Operation Only": "op_only",
        "Limited Operation": "limited_op",
        None: "pass",
    }
    acted = of_kind(records.Acted, it.turn.trace)[-1]
    if side := re.fullmatch("the (.*) side", action or ""):
        played, (level, rated) = (
            of_kind(records.EventPlayed, it.rest)[0],
            _rating(it.turn.before.card, acted.faction),
        )
        return played.side == side[1] == rated and level.title() in grounds
    is_taken = verb == "chose" or acted.action == names.get(action, "op_special")
    return acted.faction == who.lower() and is_taken and _on_the_cards(it, grounds or "")


@form(r"It left the Event because (.*)")
def _(it, grounds):
    it.who = of_kind(records.Acted, it.turn.trace)[-1].faction
    return not of_kind(records.EventPlayed, it.turn.trace) and _on_the_cards(it, grounds)


def _on_the_cards(it, grounds):
    state, faction = it.turn.before, it.who.lower()
    level = _rating(state.card, faction)[0]
    waiting = [one for one in CARDS[state.card].order if one in state.sequence.eligible and one != faction]
    claims = {
        "the Event is Critical for": any(_rating(state.card, one)[0] == "critical" for one in waiting),
        "the Event is Critical(?! for)": level == "critical",
        "the Event is not Critical(?! for)": level != "critical",
        "is rated playable": level == "playable",
        "is not rated playable": level != "playable",
        "the next card is Critical": _rating(state.next_card, faction)[0] == "critical",
        "a full Operation is not open": bool(state.sequence.acted),
    }
    return all(is_so for words, is_so in claims.items() if re.search(words, grounds))


@form(r"Bot card (\w+) led to (.*)")
def _(it, card, activities):
    done = {deed.activity for deed in it.turn.deeds if deed.faction == it.who.lower()}
    drawn = [one.card for one in of_kind(records.BotCard, it.turn.trace)]
    return card == drawn[-1] and all(activity in done for activity in re.split(", | and ", activities))


@form(r"It counts as (.*)")
def _(it, action):
    return of_kind(records.Acted, it.turn.trace)[-1].action == {"Operation Only": "op_only"}.get(
        action, "op_special"
    )


@form(
    r"WHO played its Pivotal Event because .*leader box \((?:(\d) against )?(\d)(?:, so no roll is needed)?\)"
)
def _(it, who, roll, cards):
    played = of_kind(records.EventPlayed, it.rest)[0]
    rolls = [str(one.total) for one in of_kind(records.Roll, it.turn.trace[: it.index])]
    is_rolled = int(cards) > 6 if roll is None else roll in rolls and roll < cards
    return CARDS[played.card].owner == who.lower() and len(it.turn.before.leaders) == int(cards) and is_rolled
