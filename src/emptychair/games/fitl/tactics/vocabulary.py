"""Every name that a pack for this game may use. docs/packs.md describes them."""

from collections.abc import Callable, Iterator
from functools import partial

from emptychair.bot.language.vocabulary import DeedWords, Term, View, Vocabulary
from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.core.groups import NOBODY, Group, Kinds, size
from emptychair.core.spaces import Space, Spaces, each, holds, set_of
from emptychair.games.fitl.actions.combat import exposed, firepower
from emptychair.games.fitl.board import pieces as kinds
from emptychair.games.fitl.board import spaces as board
from emptychair.games.fitl.board.cards import CARDS, COUPS
from emptychair.games.fitl.board.lasting import EFFECTS
from emptychair.games.fitl.board.pieces import ARVN, FACTIONS, US
from emptychair.games.fitl.board.routes import ROADS
from emptychair.games.fitl.board.scenarios import SCENARIOS
from emptychair.games.fitl.board.state import TRACKS, TUNNEL_MARKERS
from emptychair.games.fitl.catalogue import ACTIVITIES
from emptychair.games.fitl.tactics import estimates, readers, space_sets
from emptychair.games.fitl.tactics.facts import Facts
from emptychair.games.fitl.tactics.question_names import QUESTIONS
from emptychair.games.fitl.tactics.routines import ROUTINES
from emptychair.rules.board import SUPPORT_NAMES
from emptychair.rules.menu import menu_class

Terms = Iterator[tuple[str, Term]]

_GROUPS: dict[str, tuple[Kinds, str]] = {
    **{piece.id: (single, kinds.piece_name(single)) for single, piece in kinds.PIECES.items()},
    "irregulars": (kinds.IRREGULARS, "Irregulars"),
    "rangers": (kinds.RANGERS, "Rangers"),
    "special_forces": (kinds.SPECIAL_FORCES, "Special Forces"),
    "arvn_cubes": (kinds.ARVN_CUBES, "ARVN cubes"),
    "coin_troops": (kinds.COIN_TROOPS, "COIN Troops"),
    "coin_cubes": (kinds.COIN_CUBES, "COIN cubes"),
    "coin_bases": (kinds.COIN_BASES, "COIN Bases"),
    "us_forces": (kinds.US_FORCES, "US Troops and Irregulars"),
    "arvn_forces": (kinds.ARVN_FORCES, "ARVN cubes and Rangers"),
    "coin_forces": (kinds.COIN_FORCES, "COIN forces"),
    "us_pieces": (kinds.US_PIECES, "US pieces"),
    "arvn_pieces": (kinds.ARVN_PIECES, "ARVN pieces"),
    "coin_pieces": (kinds.COIN_PIECES, "COIN pieces"),
    "nva_guerrillas": (kinds.NVA_GUERRILLAS, "NVA Guerrillas"),
    "vc_guerrillas": (kinds.VC_GUERRILLAS, "VC Guerrillas"),
    "guerrillas": (kinds.GUERRILLAS, "Guerrillas"),
    "underground_guerrillas": (kinds.UNDERGROUND_GUERRILLAS, "Underground Guerrillas"),
    "active_guerrillas": (kinds.ACTIVE_GUERRILLAS, "Active Guerrillas"),
    "nva_plain_bases": (kinds.NVA_PLAIN_BASES, "NVA Bases without a Tunnel"),
    "vc_plain_bases": (kinds.VC_PLAIN_BASES, "VC Bases without a Tunnel"),
    "plain_bases": (kinds.PLAIN_BASES, "Insurgent Bases without a Tunnel"),
    "tunnels": (kinds.TUNNELS, "Tunneled Bases"),
    "nva_bases": (kinds.NVA_BASES, "NVA Bases"),
    "vc_bases": (kinds.VC_BASES, "VC Bases"),
    "insurgent_bases": (kinds.INSURGENT_BASES, "Insurgent Bases"),
    "nva_forces": (kinds.NVA_FORCES, "NVA Troops and Guerrillas"),
    "insurgent_forces": (kinds.INSURGENT_FORCES, "Insurgent forces"),
    "nva_pieces": (kinds.NVA_PIECES, "NVA pieces"),
    "vc_pieces": (kinds.VC_PIECES, "VC pieces"),
    "insurgent_pieces": (kinds.INSURGENT_PIECES, "Insurgent pieces"),
    "non_nva_pieces": (kinds.ALL_PIECES & ~kinds.NVA_PIECES, "non-NVA pieces"),
    "non_vc_pieces": (kinds.ALL_PIECES & ~kinds.VC_PIECES, "non-VC pieces"),
    "troops": (kinds.TROOPS, "Troops"),
    "bases": (kinds.BASES, "Bases"),
    "pieces": (kinds.ALL_PIECES, "pieces"),
}

_SPURS = ("loc-hue-khe-sanh", "loc-can-tho-chau-doc", "loc-can-tho-bac-lieu", "loc-can-tho-long-phu")
_HIGHWAY = ROADS & ~set_of(board.INDEX[id] for id in _SPURS)

_REGIONS: dict[str, tuple[Spaces, str]] = {
    "city": (board.CITIES, "a City"),
    "province": (board.PROVINCES, "a Province"),
    "loc": (board.LOCS, "a LoC"),
    "highland": (board.HIGHLANDS, "Highland"),
    "lowland": (board.LOWLANDS, "Lowland"),
    "jungle": (board.JUNGLES, "Jungle"),
    "coastal": (board.COASTAL, "coastal"),
    "south": (board.SOUTH, "in South Vietnam"),
    "laos": (board.LAOS, "in Laos"),
    "cambodia": (board.CAMBODIA, "in Cambodia"),
    "laos_or_cambodia": (board.LAOS_CAMBODIA, "in Laos or Cambodia"),
    "two_from_hue": (board.next_to(board.ADJACENT[board.HUE]), "at most 2 spaces from Hue"),
    "three_from_hue": (board.next_to(board.next_to(board.ADJACENT[board.HUE])), "at most 3 spaces from Hue"),
    "can_tho_hue_road": (_HIGHWAY, "on a road from Can Tho to Hue"),
    **{
        f"space.{id.replace('-', '_')}": (1 << space, board.NAMES[space]) for id, space in board.INDEX.items()
    },
}


_VALUES = {
    *("Population", "Econ", "Support level", "Total Support", "Total Opposition", "the number rolled"),
    *("US firepower", "ARVN firepower", "COIN firepower", "the price of a Pacify step"),
}
_HELD = ("Support", "Opposition", "COIN Control", "NVA Control", "room for a Base", "Terror or Sabotage")

_GLOSSARY = {
    "firepower": "The number of enemy pieces that an Assault by those forces could remove in the space.",
    "vulnerable": "Open to the deciding faction's attack. For COIN, that is NVA Troops, Active"
    " Guerrillas, and"
    " Bases without a Tunnel that no Underground Guerrilla shields.",
    "exposed": "Open to an Assault: NVA Troops, Active Guerrillas, and Bases that no Underground"
    " Guerrilla shields.",
    "Critical": "The bot's highest rating for an Event. The app shows the ratings on each card.",
    "effective": "Playing the Event would do this bot some good as the board stands.",
    "Activation": "A bot keeps no Resources. After each space that a player would pay for, it goes on"
    " only if a"
    " die is above the number on its card.",
    "move priorities": (
        "The bot's table of which pieces must stay in an origin, and how many a destination needs."
    ),
    "is a bot": "A bot keeps no Resources, so an Event that only adds or takes them does nothing for it.",
    "Support level": "It runs from −2 at Active Opposition to 2 at Active Support.",
}


def _board(
    phrase: str, read: str | Callable[[Facts], int], denial: str | None = None, *, is_value: bool = False
) -> Term:
    return Term(
        phrase,
        read,
        denial=denial,
        form="clause" if denial else "value" if is_value or phrase in _VALUES else "count",
    )


def _space(phrase: str, read: str | Callable[[Facts, Space, Group], int], denial: str | None = None) -> Term:
    if denial and denial.startswith("not "):
        return Term(phrase, read, True, denial, "is")
    is_held = denial or phrase in _HELD
    return Term(phrase, read, True, denial, "has" if is_held else "value" if phrase in _VALUES else "count")


def _piece_terms() -> Terms:
    counted = {name: (str(mask), phrase) for name, (mask, phrase) in _GROUPS.items()}
    for name in ("pieces", "bases", "guerrillas", "troops", "underground_guerrillas"):
        mask, phrase = _GROUPS[name]
        counted[f"own_{name}"] = f"{mask} & c.own", f"friendly {phrase}"
        counted[f"enemy_{name}"] = f"{mask} & c.enemy", f"enemy {phrase}"
    counted["asked"] = "c.asked", "pieces that this step can use"
    counted["asked_bases"] = f"c.asked & {kinds.BASES}", "Bases that this step can use"
    for name, (source, phrase) in counted.items():
        yield name, _space(phrase, f"({{p}} & {source}) % 255")
        yield f"on_map.{name}", _board(f"{phrase} on the map", f"c.state.on_map({source})")
        yield f"available.{name}", _board(f"Available {phrase}", f"c.state.available({source})")
        for box in (board.CASUALTIES, board.OUT_OF_PLAY):
            read = f"c.state.count({source}, {box})"
            yield f"{board.PLACE_IDS[box]}.{name}", _board(f"{phrase} in {board.NAMES[box]}", read)


def _space_terms() -> Terms:
    for name, (spaces, phrase) in _REGIONS.items():
        yield name, _space(phrase, f"{spaces} >> {{s}} & 1", f"not {phrase}")
    for level, phrase in SUPPORT_NAMES.items():
        yield (
            phrase.lower().replace(" ", "_"),
            _space(
                said := f"at {phrase}" if level else phrase,
                f"c.state.support[{{s}}] == {level}",
                f"not {said}",
            ),
        )
    coin, insurgents = f"({{p}} & {kinds.COIN_PIECES}) % 255", f"({{p}} & {kinds.INSURGENT_PIECES}) % 255"
    yield from {
        "population": _space("Population", "POPULATION[{s}]"),
        "econ": _space("Econ", "ECON[{s}]"),
        "level": _space("Support level", "c.state.support[{s}]"),
        "support": _space("Support", "c.state.support[{s}] > 0"),
        "opposition": _space("Opposition", "c.state.support[{s}] < 0"),
        "total_support": _space("Total Support", "max(0, c.state.support[{s}]) * POPULATION[{s}]"),
        "total_opposition": _space("Total Opposition", "max(0, -c.state.support[{s}]) * POPULATION[{s}]"),
        "terror": _space("Terror or Sabotage", "c.state.terror[{s}]"),
        "coin_control": _space("COIN Control", f"HAS_CONTROL[{{s}}] and {coin} > {insurgents}"),
        "nva_control": _space(
            "NVA Control", f"HAS_CONTROL[{{s}}] and 2 * (({{p}} & {kinds.NVA_PIECES}) % 255) > {{p}} % 255"
        ),
        "same_control": _space("the same Control as now", readers.same_control, "a change of Control"),
        "room_for_base": _space(
            "room for a Base", f"HAS_CONTROL[{{s}}] and ({{p}} & {kinds.BASES}) % 255 < 2"
        ),
    }.items()


def _fight_terms() -> Terms:
    yield from {
        "us_firepower": _space("US firepower", estimates.us_firepower),
        "arvn_firepower": _space("ARVN firepower", lambda _, space, pieces: firepower(space, pieces, ARVN)),
        "coin_firepower": _space("COIN firepower", estimates.coin_firepower),
        "granted_firepower": _space("COIN firepower", readers.granted_firepower),
        "arvn_assault_takes_control": _space(
            "COIN Control to gain by an ARVN Assault",
            readers.takes_control,
            "no COIN Control to gain by an ARVN Assault",
        ),
        "exposed": _space("exposed Insurgents", lambda _, __, pieces: exposed(pieces)),
        "vulnerable": _space("vulnerable enemies", estimates.vulnerable),
        "boost_adds": _space("more targets than hits", estimates.boost_adds, "hits enough for every target"),
        "assault.hits_left": _board("hits left", "c.turn.hits_left"),
        "assault.boosted": _board(
            "M-48 Patton is used here", "c.turn.is_boosted", "M-48 Patton is not used here"
        ),
    }.items()
    for faction in (US, ARVN):
        name = faction.upper()
        yield (
            f"{faction}_assault_hurts",
            _space(
                f"a target for {name} to Assault",
                partial(readers.hurts, faction),
                f"no target for {name} to Assault",
            ),
        )
        yield (
            f"{faction}_sweep_finds",
            _space(f"Guerrillas that {name} would find by a Sweep", partial(readers.finds, faction)),
        )


def _activity_terms() -> Terms:
    for name, kind in ACTIVITIES.items():
        yield (
            f"doing.{name}",
            _board(
                f"this is a {kind.title}",
                f"c.activity is not None and c.activity.name == {name!r}",
                f"this is no {kind.title}",
            ),
        )
    yield from {
        "for_troops": _board("Troops are placed", "c.purpose == 'place_troops'", "no Troops are placed"),
        "by_event": _board("an Event grants it", "c.turn.grant.by_event", "no Event grants it"),
        "as_us": _board("ARVN cubes act as US Troops", "c.turn.grant.as_us != 0", "ARVN cubes act as usual"),
        "limited": _board(
            "the Operation is Limited", "c.turn.grant.spaces == 1", "the Operation is not Limited"
        ),
        "selected": _space(
            "already selected", "c.activity.selected >> {s} & 1 if c.activity else 0", "not yet selected"
        ),
        "spaces_selected": _board("spaces selected", "c.activity.selected.bit_count() if c.activity else 0"),
        "has_operated": _board(
            "the Operation has begun",
            "c.turn.has_operated or not c.turn.allows_operation",
            "the Operation has done nothing",
        ),
        "pacified": _space("already Pacified", readers.is_pacified, "not yet Pacified"),
        "target": _board("the number rolled", "c.target"),
        "spare": _space("pieces free to move", lambda facts, space, _: size(facts.spares.get(space, NOBODY))),
        "must_leave": _space("Troops that must leave", readers.must_leave),
        "unmoved_nva_troops": _space(
            "unmoved NVA Troops",
            f"0 if c.activity and c.activity.selected >> {{s}} & 1 else ({{p}} & {kinds.NVA_TROOPS}) % 255",
        ),
        "attackers": _space("Troops that Attacked", partial(readers.boost, 0)),
        "extra_hits": _space("extra hits", partial(readers.boost, 1)),
    }.items()


def _game_terms() -> Terms:
    for track, phrase in TRACKS.items():
        yield (
            "total_econ" if track == "econ" else track,
            _board(phrase, f"c.state.tracks[{track!r}]", is_value=not phrase.endswith("Resources")),
        )
    for faction in FACTIONS:
        name = faction.upper()
        yield f"score.{faction}", _board(f"{name}'s score", partial(readers.score_of, faction), is_value=True)
        for key, test, affirmed, denied in (
            ("player", "in c.state.by_player_rules", "is a player", "is a bot"),
            ("acting", "== c.faction", "makes the choice", "does not make the choice"),
            ("eligible", "in c.state.sequence.eligible", "is eligible", "is not eligible"),
            ("pivotal", "in c.state.pivotal", "holds its Pivotal Event", "has no Pivotal Event"),
        ):
            yield f"{key}.{faction}", _board(f"{name} {affirmed}", f"{faction!r} {test}", f"{name} {denied}")
        yield (
            f"idle.{faction}",
            _board(
                f"{name} is on course to be eligible next card",
                partial(readers.is_idle, faction),
                f"{name} has acted or is barred from the next card",
            ),
        )
    for card in COUPS:
        title = CARDS[card].title
        read = f"c.state.leaders[:1] == ({card},) and not c.state.leader_flipped"
        yield f"leader.card_{card}", _board(f"{title} is in effect", read, f"{title} is not in effect")
    for policy, name in (("jfk", "JFK"), ("lbj", "LBJ"), ("nixon", "Nixon")):
        read = f"c.state.us_policy == {policy!r}"
        yield f"policy.{policy}", _board(f"US policy is {name}", read, f"US policy is not {name}")
    for card, side in EFFECTS:
        name = f"{side} {CARDS[card].title}" if CARDS[card].two_sided else CARDS[card].title
        read = f"({card}, {side!r}) in c.state.lasting"
        yield f"{side}.card_{card}", _board(f"{name} is in play", read, f"{name} is not in play")
    yield from {
        "monsoon": _board("it is Monsoon", "c.state.is_monsoon", "it is not Monsoon"),
        "leader_cards": _board("cards in the leader box", "len(c.state.leaders)"),
        "coups_left": _board(
            "Coups to come", lambda c: SCENARIOS[c.state.scenario].piles - c.state.rounds_played
        ),
        "pacify_price": _board("the price of a Pacify step", "c.state.rules.pacify_price"),
        "peace_talks": _board("Peace Talks are on", "c.state.peace_talks", "there are no Peace Talks"),
        "terror_markers": _board("Terror markers left", "c.state.terror_markers_left()"),
        "tunnel_markers": _board(
            "Tunnel markers left", f"{TUNNEL_MARKERS} - c.state.on_map({kinds.TUNNELS})"
        ),
        "highway_open": _board(
            "a road from Can Tho to Hue is open",
            readers.is_highway_open,
            "every road from Can Tho to Hue is blocked",
        ),
    }.items()


def _deed_words(deed: str, label: str) -> DeedWords:
    """An owner who types a step may use the menu's words, or the deed's own name."""
    return DeedWords([label, "Place Base" if deed == "base" else deed.replace("_", " ").capitalize()])


VOCABULARY = Vocabulary(
    game="fitl",
    factions=FACTIONS,
    terms={
        **CHART_TERMS,
        **dict([*_piece_terms(), *_space_terms(), *_fight_terms(), *_activity_terms(), *_game_terms()]),
    },
    views={
        "origin": View("in the origin", "c.origin", "c.cells[c.origin]"),
        "destination": View("in the destination", "c.destination", "c.cells[c.destination]"),
        "movable": View("free to move", contents="c.movable"),
        "after_us": View("after a US Assault", contents=partial(estimates.after_assault, faction=US)),
        "after_arvn": View("after an ARVN Assault", contents=partial(estimates.after_assault, faction=ARVN)),
        "after_both": View("after a US and an ARVN Assault", contents=readers.after_both),
    },
    constants={
        "POPULATION": board.POPULATION,
        "ECON": board.ECON,
        "HAS_CONTROL": [not holds(board.LOCS, space) for space in each(board.EVERYWHERE)],
    },
    spaces=len(board.INDEX),
    printed={*_REGIONS, "population", "econ"},
    where=space_sets.where({name: mask for name, (mask, _) in _GROUPS.items()}),
    only_in=space_sets.ONLY_IN,
    groups={name: mask for name, (mask, _) in _GROUPS.items()},
    pieces=kinds.KIND_BY_ID,
    activities={name: tuple(menu_class(kind).deeds) for name, kind in ACTIVITIES.items()},
    deed_words={
        name: {
            deed: _deed_words(deed, text.label or kind.title) for deed, text in menu_class(kind).deeds.items()
        }
        for name, kind in ACTIVITIES.items()
    },
    questions=QUESTIONS,
    defaults={"title": "Fire in the Lake", "factions": {id: {"name": id.upper()} for id in FACTIONS}},
    titles={name: kind.title for name, kind in ACTIVITIES.items()},
    glossary=_GLOSSARY,
    tactics=ROUTINES,
    required={
        "moves": ("operations",),
        "piece_orders": ("place", "remove_own", "remove_enemy"),
        "values": ("trail_shortcut", "trail_steps", "tax_per_population", "support_budget", "agitate_total"),
    },
)
