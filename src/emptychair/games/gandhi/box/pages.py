"""The pages on which the owner corrects the map or a ruling."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from emptychair.bot.pack.schema import Pack
from emptychair.core.errors import UserError
from emptychair.core.names import slug
from emptychair.core.questions import RULING
from emptychair.core.view import Field
from emptychair.editor.draft import Edit
from emptychair.editor.pages import Link, Page, Sketch
from emptychair.games.gandhi.board.spaces import KINDS, Printed
from emptychair.games.gandhi.box.pack import printed as printed_map
from emptychair.games.gandhi.box.rulings import RULINGS
from emptychair.games.gandhi.tabletop.looks import map_of
from emptychair.rules.owner import ASSUMPTIONS
from emptychair.rules.tabletop.fields import YES_OR_NO, one, some

_ROW_HEIGHT, _LAST_ROW = 130, 7
_MAP_LEAD = (
    "This map is model-made and unconfirmed: nobody here has seen the board. Tap a space to check it against "
    "yours. A turn that rests on an unconfirmed space says so."
)


class BoxPages:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def contents(self) -> list[Link]:
        pack, spaces = self._pack, printed_map(self._pack)
        confirmed, settled = (
            sum(map(self._is_confirmed, spaces)),
            sum(len(given) for topic, given in pack.rulings.items() if topic != ASSUMPTIONS),
        )
        level = "complete" if confirmed == len(spaces) else "partial"
        return [
            Link(
                "map",
                "The map",
                "A model's draft, for you to confirm",
                level,
                f"{confirmed} of {len(spaces)}",
            ),
            Link(
                "rulings",
                "Rulings",
                "What your rulebook says where ours is unclear",
                "partial",
                f"{settled} given",
            ),
            *(Link(f"/set-ups/{id}", f"The {id.title()} set-up", "As you entered it") for id in pack.set_ups),
        ]

    def page(self, key: str) -> Page:
        kind, _, id = key.partition(":")
        if kind == "space" and (not id or id in printed_map(self._pack)):
            return self._space(id)
        if kind == "remove" and id in printed_map(self._pack):
            return self._removal(id)
        if kind == "restore" and id in self._removed():
            lead = "It comes back with its neighbours, and with its pieces in the set-ups."
            return Page(self._removed()[id], lead, buttons={"restore": "Bring it back"})
        if kind == "ruling" and id in RULINGS:
            return self._ruling(id)
        if key not in (pages := {"map": self._map, "rulings": self._rulings}):
            raise UserError("the pack has no such page")
        return pages[key]()

    def sketch(self, key: str, values: Mapping[str, Any]) -> Sketch | None:
        (kind, _, id), printed = key.partition(":"), printed_map(self._pack)
        if kind not in ("map", "space"):
            return None
        if kind == "space":
            id, space = self._as_entered(id, {**values, "name": values["name"].strip() or "New space"})
            apart = {other: _parted(its, id) for other, its in printed.items()}
            printed = apart | {id: space}
        names = {other: its.name for other, its in printed.items()}
        return Sketch(map_of(printed), names, id, printed[id].next_to if id else ())

    def edits(self, key: str, button: str, values: Mapping[str, Any]) -> tuple[list[Edit], str]:
        kind, _, id = key.partition(":")
        if key == "map":
            parts = ("confirmed", "neighbours_confirmed")
            return [
                edit
                for id, space in printed_map(self._pack).items()
                for edit in self._kept(id, space, *parts)
            ], ""
        if kind == "ruling":
            answer = None if button == "forget" else values["answer"]
            return [(("rulings", *id.split(".")), answer)], "rulings"
        return self._space_edits(id, button, values)

    def _space_edits(self, id: str, button: str, values: Mapping[str, Any]) -> tuple[list[Edit], str]:
        if button in ("ask_to_remove", "keep"):
            return [], f"remove:{id}" if button == "ask_to_remove" else f"space:{id}"
        if button == "remove":
            # Its neighbours may be saved again without it, so it keeps the whole list itself.
            return [(("map", id, "removed"), True), (("map", id, "next_to"), self._neighbours(id))], "map"
        if not id:
            id = next(
                (old for old, name in self._removed().items() if slug(name) == slug(values["name"])), ""
            )
        if id in self._removed():
            return [(("map", id, "removed"), False)], f"space:{id}"
        return self._saved(id, values), "map"

    def _removed(self) -> dict[str, str]:
        return {id: space.name for id, space in self._pack.map.items() if space.removed}

    def _removal(self, id: str) -> Page:
        name = printed_map(self._pack)[id].name
        lead = (
            f"{name} goes from the map of every game with this pack, and its pieces there are taken"
            " off. You can bring the space back, with its pieces in the set-ups."
        )
        return Page(f"Remove {name}?", lead, buttons={"keep": "Keep it", "remove": f"Remove {name}"})

    def _is_confirmed(self, id: str) -> bool:
        return bool(self._pack.map[id].confirmed and self._pack.map[id].neighbours_confirmed)

    def _neighbours(self, id: str) -> list[str]:
        printed = printed_map(self._pack)
        return [
            other
            for other, space in sorted(printed.items(), key=lambda item: item[1].name)
            if id in space.next_to or (id and other in printed[id].next_to)
        ]

    def _map(self) -> Page:
        printed, links = printed_map(self._pack), []
        for id, space in sorted(printed.items(), key=lambda item: item[1].name):
            beside = ", ".join(printed[other].name for other in self._neighbours(id)) or "nothing"
            level, status = (
                ("complete", "confirmed") if self._is_confirmed(id) else ("partial", "unconfirmed")
            )
            links.append(Link(f"space:{id}", space.name, f"{space.facts}. Next to {beside}.", level, status))
        links.append(Link("space:", "Add a space"))
        links += [Link(f"restore:{id}", f"Bring back {name}") for id, name in self._removed().items()]
        return Page("The map", _MAP_LEAD, links=links, buttons={"confirm": "All of it matches my board"})

    def _space(self, id: str) -> Page:
        printed = printed_map(self._pack)
        space = printed.get(id) or Printed.model_construct(name="", worth=1)
        others = sorted(
            ((other, its.name) for other, its in printed.items() if other != id), key=lambda pair: pair[1]
        )
        fields = [
            Field("name", "Name", space.name, kind="text"),
            one("kind", "Kind", space.kind, KINDS.items()),
            Field("worth", "Population, or a Railway's Economic Value", space.worth, 9),
            one("muslim", "Muslim", space.muslim, YES_OR_NO),
            Field("spot", "Its place on the map", ",".join(map(str, space.spot or ())), kind="text"),
            some("next_to", "Next to, also across a Railway or a Town", self._neighbours(id), others),
        ]
        buttons = {"save": "Save as confirmed"} | (
            {"ask_to_remove": "My board has no such space"} if id else {}
        )
        return Page(space.name or "A new space", fields=fields, buttons=buttons)

    def _as_entered(self, id: str, values: Mapping[str, Any]) -> tuple[str, Printed]:
        """A space from its page's fields, with its id, which is new if the space is."""
        old = printed_map(self._pack).get(id)
        entered = {
            **values,
            "name": " ".join(values["name"].split()),
            "at": old.at if old else [0, _LAST_ROW],
        }
        spot = values.get("spot", "")
        if spot and not re.fullmatch(r"[0-9]{1,3},[0-9]{1,3}", spot):
            raise UserError("tap the map to say where the space lies")
        entered["spot"] = [int(number) for number in spot.split(",")] if spot else None
        if spot and not old:
            entered["at"] = [0, entered["spot"][1] // _ROW_HEIGHT]
        unused = (new for number in count(1) if (new := f"added-{number}") not in self._pack.map)
        return id or next(unused), Printed.read(entered)

    def _saved(self, id: str, values: Mapping[str, Any]) -> list[Edit]:
        if not slug(values["name"]):
            raise UserError("a space needs a name")
        id, space = self._as_entered(id, values)
        edits = self._kept(id, space, "confirmed", "neighbours_confirmed")
        edits += [(("map", id, "next_to"), space.next_to), (("map", id, "at"), space.at)]
        if space.spot:
            edits.append((("map", id, "spot"), space.spot))
        for other, its in printed_map(self._pack).items():
            if id in its.next_to and other not in space.next_to:
                edits.append((("map", other, "next_to"), _parted(its, id).next_to))
        return edits

    def _kept(self, id: str, space: Printed, *confirmed: str) -> list[Edit]:
        facts = space.model_dump(exclude={"next_to", "at", "spot"}) | dict.fromkeys(confirmed, True)
        return [(("map", id, part), value) for part, value in facts.items()]

    def _answer(self, id: str) -> str | list[str] | None:
        topic, _, part = id.partition(".")
        return self._pack.rulings.get(topic, {}).get(part)

    def _rulings(self) -> Page:
        links = []
        for id, ruling in sorted(RULINGS.items(), key=lambda item: self._answer(item[0]) is None):
            answer, level, status = self._answer(id), "complete", "given"
            if id.startswith(ASSUMPTIONS):
                note, status = "", ruling.said(answer or "no").lower()
            elif answer is None:
                note = f"Rule {ruling.rule}. The app assumes: {ruling.said(ruling.guess or [])}"
                level, status = "partial", "unconfirmed"
            else:
                note = f"Rule {ruling.rule}: {ruling.said(answer)}"
            links.append(Link(f"ruling:{id}", ruling.question, note, level, status))
        lead = "The app's rules are second-hand. " + (
            "It uses its own assumption for each of these until you give your rulebook's answer."
            if self._answer(f"{ASSUMPTIONS}.{RULING}") == "yes"
            else "It asks each of these when it first matters."
        )
        return Page("Rulings", lead, links=links)

    def _ruling(self, id: str) -> Page:
        ruling, answer = RULINGS[id], self._answer(id)
        options, shown = list(ruling.offered.items()), ruling.guess if answer is None else answer
        field = (
            some("answer", "Answer", shown or [], options)
            if ruling.takes_several
            else one("answer", "Answer", shown, options)
        )
        buttons = {"save": "Save"} | ({} if answer is None else {"forget": "Ask me again in play"})
        lead = ruling.question
        if not id.startswith(ASSUMPTIONS):
            lead += f" See rule {ruling.rule}. {ruling.assumes}".rstrip()
            lead += " The answer shown is the app's own, and unconfirmed." if answer is None else ""
        return Page(ruling.topic, lead, [field], buttons=buttons)


def _parted(space: Printed, neighbour: str) -> Printed:
    return space.model_copy(update={"next_to": [id for id in space.next_to if id != neighbour]})
