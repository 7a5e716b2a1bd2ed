"""What the owner tells the app between turns: the set-up, which card came up, and what its top shows."""

from dataclasses import replace

from emptychair.core.owner_questions import SET_UP
from emptychair.core.questions import EVENT_CARD, MAP, RULING, Choice, Pick, ask
from emptychair.games.gandhi.board.cards import CAMPAIGNS, EVENTS
from emptychair.games.gandhi.board.pieces import ALL_PIECES
from emptychair.games.gandhi.board.scenarios import UNKNOWN_TRACKS
from emptychair.games.gandhi.board.state import Position, State
from emptychair.games.gandhi.box.owner import Owner
from emptychair.games.gandhi.box.pack import title_of
from emptychair.rules.owner import ASSUME
from emptychair.rules.sequence.match import Match

ROUND = "round"
_TITLED = "title:"
OTHER_MARKS = (
    "That means Critical. Your cards may have an underline for it, and a square halo for the border."
)
_LAID_OUT = Choice("done", "That is the whole set-up", "The app keeps it for every later game")
_WITH_ASSUMPTIONS = Choice(
    ASSUME.id,
    "Save, and use the app's assumptions",
    "Its map and rulings hold for now, marked as unconfirmed",
)
_WITH_QUESTIONS = replace(_LAID_OUT, note="The app asks about its map and rulings as they come up")


def enter_set_up(owner: Owner, state: State) -> None:
    heading, entry = f"The {state.scenario.title()} scenario", ("box", "map")
    lead = "The app does not have the rulebook's set-up, so enter it here, once."
    is_settled = owner.has_accepted(MAP) and owner.has_accepted(RULING)
    choices = [_LAID_OUT] if is_settled else [_WITH_QUESTIONS, _WITH_ASSUMPTIONS]
    while not state.having(ALL_PIECES):
        owner.chore(
            SET_UP,
            heading,
            [lead],
            choices,
            edits_board="Enter the set-up on the map",
            entry=entry,
        )
        lead = "The map is still empty. Enter the set-up's pieces first."
    is_bare = not state.pieces[state.map.out_of_play]
    lead = "You have entered nothing Out of Play." if is_bare else "Check the map against your table."
    answer = owner.chore(
        f"{SET_UP}/more",
        heading,
        [lead],
        choices,
        edits_board="Enter more of the set-up",
        entry=entry,
    )
    if answer == ASSUME.id:
        owner.accept(MAP)
        owner.accept(RULING)
    for id in UNKNOWN_TRACKS[state.scenario]:
        track = state.board.tracks[id]
        if state.tracks[id] == track.least:  # It stands there until someone says otherwise.
            state.tracks[id] = owner.count(
                f"track/{id}", f"Where does {track.name} start?", track.least, track.most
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
            "" if number in unseen else "seen before",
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
    return number


def title_so_far(owner: Owner, number: int) -> str:
    """An Event's name in the pack, with any number that this turn has learned."""
    learned = (
        title for title in owner.pack.event_cards if owner.recall(("numbers", title, "card")) == number
    )
    return next(learned, None) or title_of(owner.pack, number)
