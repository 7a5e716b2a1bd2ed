"""Saved games played at random, with every way of going back and forth, beside a model table."""

import json
from collections import Counter
from contextlib import closing
from functools import lru_cache
from random import Random

from emptychair.core.questions import EVENT_CARD, Pick
from emptychair.games.fitl.board import pieces as fitl
from emptychair.games.fitl.rulebook import RULEBOOK
from emptychair.games.gandhi.board import pieces as gandhi
from emptychair.games.gandhi.tabletop.setup_questions import ROUND
from emptychair.games.shelf import Shelf
from emptychair.rules.tabletop.snapshot import write_snapshot
from emptychair.table.moves import Move
from emptychair.table.overruling import decisions_of
from emptychair.table.packs.own_pack import OwnPack
from emptychair.table.saves.store import Store
from emptychair.table.table import Table
from emptychair.table.transfer.game_files import import_file
from support import gandhi_games, gandhi_tables, sittings, stand_in, whole_games
from support.model_table import ModelTable
from support.random_player import RandomPlayer
from support.sittings import REAL, VIRTUAL

MOST_STEPS = 20_000
_COUPS = [str(card) for card in RULEBOOK.board.round_cards]
_DETOURS = {"undos": 2, "redos": 1, "rewinds": 0.3, "corrections": 1.5, "restarts": 0.5, "overrules": 4}
"""How often each is tried in a hundred steps. Play must outrun them, or no game would end."""


class Sitter:
    """Someone at the table who does anything that the app allows."""

    def __init__(self, table, seed, answer, check_legal, restlessness=1):
        self.table, self.model, self.counts = table, ModelTable(table), Counter()
        self._random, self._answer, self._check_legal = Random(f"deeds {seed}"), answer, check_legal
        self._is_exported = seed % 20 == 1
        detours = [share * restlessness for share in _DETOURS.values()]
        self._shares = [*detours, 100 - sum(detours)]

    def play(self, steps=None):
        """To the end of the game, unless `steps` come first. Returns the counts of what was done."""
        for _ in range(steps or MOST_STEPS):
            if self.table.view().step.kind == "over":
                break
            self._step()
        else:
            assert steps, "the game does not end"
        self.model.check_no_line_has_changed(self.table)
        assert self.table.glance().factions
        if self._is_exported:
            text = sittings.exported(self.table)
            copy = import_file(self.table.store, self.table.shelf, "copy", text)
            assert sittings.exported(copy) == text, "an export changes on its way through an import"
        return self.counts + Counter(lines=len(self.model.seen))

    def _step(self):
        deeds = [self._undo, self._redo, self._rewind, self._correct, self._restart, self._overrule, None]
        ((name, deed),) = self._random.choices([*zip([*_DETOURS, ""], deeds, strict=True)], self._shares)
        if deed and deed():
            self.counts[name] += 1
        else:
            self._go_on()
        self.counts["steps"] += 1
        table = self.table
        assert "engine failed" not in table.view().notice, table.view().notice
        sitting = table.tabletop.read(table.view().snapshot)
        self._check_legal(sitting.match.state)
        if not table.view().so_far:
            assert json.dumps(write_snapshot(sitting)) == json.dumps(table.view().snapshot), "it reads back"
        self.model.follow(table)
        self.model.check(table)

    def _go_on(self):
        question = self.table.view().question
        if not question:
            self.table.go()
        elif isinstance(question, Pick) and question.routes and self._random.random() < 0.4:
            self.table.move(_random_move(question.routes, self._random))
        else:
            answer = self._answer(question, self._random)
            self.table.answer(answer, *self._answers_after([question.purpose, answer]))

    def _answers_after(self, given):
        """A tap can give several answers, as a screen of dice does. It mostly does here, to save time."""
        random = self._random
        if random.random() < 0.2:
            return []
        more = self.table.engine().continued(
            (*self.table.shown_progress().answers, given),
            lambda question: self._answer(question, random) if random.random() < 0.95 else None,
        )
        return [answer for _, answer in more]

    def _undo(self):
        if can_undo := self.table.view().can_undo:
            self.table.undo(self._random.choice(["answer", "turn"]), in_pairs=True)
        return can_undo

    def _redo(self):
        """There is seldom anything to redo, except just after an undo."""
        if not self.table.view().can_redo and self._undo():
            self.model.follow(self.table)
        if can_redo := self.table.view().can_redo:
            self.table.redo()
        return can_redo

    def _rewind(self):
        """To any of the last few turns that were played, on whatever branch."""
        turns = self.table.store.next_turn_id(self.table.saved)
        self.table.go_to(self._random.randrange(max(0, turns - 8), turns))
        return True

    def _correct(self):
        return self.model.slip(self.table, self._random)

    def _restart(self):
        store = self.table.store
        self.table = Table(store, self.table.shelf, store.find(self.table.saved.name))
        return True

    def _overrule(self):
        table, random = self.table, self._random
        decided = [] if table.view().so_far else decisions_of(table, table.saved.head)
        if decided:
            at = random.randrange(len(decided))
            others = [one.id for one in decided[at].decision.choices if one.id != decided[at].taken]
            table.overrule(table.saved.head, at, random.choice(others))
        return bool(decided)


def _random_move(routes, random):
    route = random.choice(routes)
    pool = [name for name, number in route.pool.items() for _ in range(number)]
    pieces = Counter(random.sample(pool, random.randint(1, min(route.most, len(pool)))))
    return Move(route.origin, random.choice(route.destinations), dict(pieces))


def _components(random):
    return random.choices([VIRTUAL, {"events": "real"}, VIRTUAL | {"dice": "real"}, REAL], [13, 5, 1, 1])[0]


def _players(factions, random):
    return random.sample(list(factions), random.choices([1, 2, 4], [45, 4, 1])[0])


def _round_card(question, random, ids):
    """A real deck has one in each pile. An even choice among all cards would make the game far longer."""
    offered = question.choices if question.purpose == EVENT_CARD and random.random() < 0.15 else ()
    return next((choice.id for choice in offered if choice.id in ids), None)


def _players_answer(question, random):
    return _round_card(question, random, _COUPS) or RandomPlayer(random.random()).answer(question)


def _owners_answer(question, random):
    """A card that the app knows by its title alone is not among the stand-in's."""
    if campaign := _round_card(question, random, [ROUND]):
        return campaign
    while str(answer := gandhi_tables.owners_answer(question, random)).startswith("title:"):
        pass
    return answer


def fitl_game(folder, seed, steps=None, restlessness=1):
    random = Random(seed)
    options = {
        "scenario": random.choices(["short", "medium", "full"], [40, 9, 1])[0],
        "players": _players(fitl.FACTIONS, random),
        "components": _components(random),
        "play_on": random.random() < 0.1,
    }
    with closing(Store(folder / str(seed))) as store:
        table = sittings.start(store, seed=seed, **options)
        return Sitter(table, seed, _players_answer, whole_games.check_legal, restlessness).play(steps)


def gandhi_game(folder, seed, steps=None, restlessness=1):
    """With the stand-in pack, under random rulings. A few owners enter those in play, or even the bot."""
    random = Random(seed)
    players = _players(gandhi.FACTIONS, random)
    bots = [faction for faction in gandhi.FACTIONS if faction not in players]
    options = {
        "scenario": random.choices(["short", "main"], [19, 1])[0],
        "players": players,
        "understudies": [faction for faction in bots if random.random() < 0.5],
        "components": _components(random),
        "play_on": random.random() < 0.1,
    }
    is_entered = seed % 250 != 0
    if is_entered:
        shelf = _shelf_with_rulings(folder, seed // gandhi_games.GAMES_A_RULEBOOK)
    else:
        shelf = Shelf(folder / str(seed) / "packs")
        if seed % 500:
            OwnPack(shelf, "arjuna").replace(stand_in.text(is_answered=False).encode())
    with closing(Store(folder / str(seed))) as store:
        table = gandhi_tables.start(store, shelf, seed=seed, **options)
        if not is_entered:
            gandhi_tables.lay_out(table)

        def check_legal(state):
            gandhi_games.check_legal(state, sitter.table.pack.rulings)

        version = table.pack.version
        sitter = Sitter(table, seed, _owners_answer, check_legal, restlessness)
        counts = sitter.play(steps)
        assert table.pack.version == version or not is_entered, "the next game shares this pack"
        return counts


@lru_cache(maxsize=1)
def _shelf_with_rulings(folder, seed):
    shelf = Shelf(folder / f"rulings {seed}")
    OwnPack(shelf, "arjuna").replace(stand_in.text(seed).encode())
    return shelf
