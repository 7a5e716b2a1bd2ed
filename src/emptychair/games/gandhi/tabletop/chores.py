"""What the owner tells the app between turns: the set-up, which card came up, and what its top shows."""

from emptychair.bot.pack.event_cards import Heading
from emptychair.core.questions import EVENT_CARD, Choice, Pick, ask
from emptychair.games.gandhi.board.cards import CAMPAIGNS, EVENTS, Top
from emptychair.games.gandhi.board.pieces import ALL_PIECES, FACTIONS, RAJ
from emptychair.games.gandhi.board.scenarios import UNKNOWN_TRACKS
from emptychair.games.gandhi.board.state import Position, State
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.box.pack import title_of
from emptychair.rules.sequence.match import Match

ROUND = "round"
_TITLED = "title:"
_OTHER_MARKS = (
    "That means Critical. Your cards may have an underline for it, and a square halo for the border."
)
_LAID_OUT = Choice("done", "That is the whole set-up", "The app keeps it for every later game")


def enter_set_up(owner: Owner, state: State) -> None:
    heading, entry = f"The {state.scenario.title()} scenario", ("box", "map")
    lead = "The app does not have the rulebook's set-up, so enter it here, once."
    while not state.having(ALL_PIECES):
        owner.chore(heading, [lead], [_LAID_OUT], edits_board="Enter the set-up on the map", entry=entry)
        lead = "The map is still empty. Enter the set-up's pieces first."
    is_bare = not state.pieces[state.map.out_of_play]
    lead = "You have entered nothing Out of Play." if is_bare else "Check the map against your table."
    owner.chore(heading, [lead], [_LAID_OUT], edits_board="Enter more of the set-up", entry=entry)
    for id in UNKNOWN_TRACKS[state.scenario]:
        track = state.board.tracks[id]
        if state.tracks[id] == track.least:  # It stands there until someone says otherwise.
            state.tracks[id] = owner.count(
                "track", f"Where does {track.name} start?", track.least, track.most
            )
    position = Position.write(state)
    kept = {key: position[key] for key in ("spaces", "out_of_play", "jail", "tracks")}
    owner.learn(("set_ups", state.scenario, "position"), kept)


def name_card(owner: Owner, match: Match, prompt: str) -> int:
    """By its number or, for an Event that the pack knows by its title alone, by that."""
    state, pack, unseen = match.state, owner.pack, match.deck.unseen(match.state)
    showing = (state.card, state.next_card)
    titles = [title for title in pack.event_cards if not title.isdecimal() and title not in pack.numbers]
    choices = [
        Choice(
            str(number),
            title if not (title := title_of(pack, number)).isdecimal() else "Event",
            "seen before" * (number not in unseen),
        )
        for number in EVENTS
        if number not in showing
    ]
    choices += [Choice(_TITLED + title, title) for title in titles]
    campaigns = [number for number in CAMPAIGNS if number in unseen]
    if match.is_open and state.card not in CAMPAIGNS and campaigns:
        choices.append(Choice(ROUND, "A Campaign card", is_minor=True))
    ruled_out = tuple(
        Choice(str(number), "Event", "it is face up already") for number in showing if number in EVENTS
    )
    question = Pick(
        faction=None, purpose=EVENT_CARD, prompt=prompt, choices=tuple(choices), ruled_out=ruled_out
    )
    answer = str(ask(owner.answers, question))
    if answer == ROUND:
        return campaigns[0]
    if not answer.startswith(_TITLED):
        return int(answer)
    title, numbers = (
        answer.removeprefix(_TITLED),
        tuple(choice for choice in choices if choice.id.isdecimal()),
    )
    question = Pick(faction=None, purpose=EVENT_CARD, prompt=f"Which number is on {title}?", choices=numbers)
    owner.learn(("numbers", title, "card"), number := int(ask(owner.answers, question)))
    owner.titles[number] = title
    return number


def read_top(owner: Owner, number: int) -> Top:
    """Asks only for what the pack lacks."""
    pack = owner.pack
    title = owner.titles.get(number) or title_of(pack, number)
    known, called = pack.event_cards.get(title) or Heading(), f"Event {title}" if title.isdecimal() else title
    names = {id: faction.name for id, faction in FACTIONS.items()}
    shaded = {id: name for id, name in names.items() if id != RAJ}
    order, critical, other_side = known.order, known.critical, known.other_side
    if order is None:
        pairs = [Choice(f"{a} {b}", f"{names[a]}, {names[b]}") for a in names for b in names if a != b]
        order = owner.pick("order", f"{called}: which two factions come first?", pairs).split()
        third = owner.pick(
            "order", f"{called}: which is third?", [Choice(id, names[id]) for id in names if id not in order]
        )
        order += [third, *(id for id in names if id not in (*order, third))]
        owner.learn(("event_cards", title, "order"), order)
    if critical is None:
        then = (f"And which have {pack.symbols.other_side}?", shaded) if other_side is None else None
        heading = f"{called}: which factions have {pack.symbols.critical}?"
        critical = owner.several("critical", f"{heading}\n{_OTHER_MARKS}", names, then=then)
        owner.learn(("event_cards", title, "critical"), critical)
    if other_side is None:
        other_side = owner.several(
            "other_side", f"{called}: which factions have {pack.symbols.other_side}?", shaded
        )
        owner.learn(("event_cards", title, "other_side"), other_side)
    return Top.read(
        {
            "title": title,
            "order": order,
            "critical": critical,
            "other_side": other_side,
            "ignored": known.ignored,
        }
    )
