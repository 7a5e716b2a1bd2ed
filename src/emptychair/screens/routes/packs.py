"""The editor for the owner's own pack of a guided game."""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlencode

from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.bot.pack.schema import Pack
from emptychair.bot.pack.status import MISSING, USABLE
from emptychair.core.errors import UserError, quoted, unknown
from emptychair.core.grammar import listing as in_words
from emptychair.core.questions import Recorded
from emptychair.core.reading import Json, parse_json
from emptychair.editor import cards, overview
from emptychair.editor.cards.builder import ADD, Builder
from emptychair.editor.draft import Draft, Target
from emptychair.editor.grid import Grid, read_grid, unsure_columns, write_grid
from emptychair.editor.lists import LISTINGS, Listing, read_listing
from emptychair.editor.preview import Meaning
from emptychair.rules.bot.deck import places_entered
from emptychair.rules.guided.trial import try_card
from emptychair.screens.exchange import Fields, Response, redirect, whole_number
from emptychair.screens.forms import answers_from
from emptychair.screens.rendering import render
from emptychair.screens.router import Router, Visit
from emptychair.screens.site import Site
from emptychair.table.packs.own_pack import OwnPack, create_pack

router = Router("/packs")


class Editor:
    """A pack, the game to go back to if the owner came from one, and the unnamed card drawn there."""

    def __init__(self, site: Site, pack: str, back: int | None = None, place: str = "") -> None:
        self.own, self.back, self.place = OwnPack(site.shelf, pack), back, place
        self._site = site
        self.stays = False
        """Whether the owner came by the pack's own list, to which saving then leads back."""

    def link(self, screen: str = "", **query: object) -> str:
        query |= {"back": self.back, "stay": "on" if self.back and self.stays else ""}
        given = {key: value for key, value in query.items() if value}
        address = f"/packs/{quote(self.own.name, safe='')}{screen}"
        return f"{address}?{urlencode(given)}" if given else address

    def page(self, template: str, **values: Any) -> Response:
        return render(f"packs/{template}.html", link=self.link, back=self.back, own=self.own, **values)

    def keep_what_was_looked_up(self) -> None:
        if self.back:
            with suppress(UserError):
                self._site.table(self.back).keep_what_was_looked_up()

    def resume(self, correction: Json | None = None, but_last: object = None) -> None:
        """The pack is saved, so whatever keeps the game from going on is for its own screen to say."""
        if not self.back:
            return
        with suppress(UserError):
            table = self._site.table(self.back)
            try:
                if correction:
                    table.correct(correction, but_last=but_last)
                else:
                    table.carry_on(but_last=but_last)
            except UserError:
                table.carry_on()

    def done(self) -> Response:
        return redirect(f"/games/{self.back}" if self.back and not self.stays else self.link())


def editor_of(visit: Visit) -> Editor:
    back = visit.query.number_if_any("back", "the game")
    editor = Editor(visit.site, visit.path["pack"], back, visit.query.get("place", ""))
    editor.stays = "stay" in visit.query
    return editor


@router.post("")
def create(visit: Visit) -> Response:
    form = visit.form
    own = create_pack(visit.site.shelf, form.get("title", ""), form.get("factions", ""))
    return Editor(visit.site, own.name).done()


@router.get("/{pack}")
def contents(visit: Visit) -> Response:
    editor = editor_of(visit)
    editor.stays = True
    try:
        pack = editor.own.load()
    except UserError as error:
        if not editor.own.versions():
            raise
        return editor.page("pack", pack=None, summary=str(error), entries=[])
    entries = list(overview.entries(pack))
    links = pages(pack).contents() if (pages := editor.own.game.pages) else ()
    summary = overview.summary(pack)
    return editor.page("pack", pack=pack, summary=summary, entries=entries, links=links)


def _build(
    editor: Editor, form: Fields, read: Callable[[Draft, str], list[Meaning]]
) -> tuple[str, dict[str, object]]:
    """The owner has tapped a part of a step, or a choice for it. Gives the text, and more to draw."""

    def builder(text: str, index: int) -> Builder:
        draft = editor.own.draft()
        steps = [line.step for line in read(draft, text) if line.step]
        if not 0 <= index < len(steps):
            raise UserError("the text no longer has that step")
        return Builder(draft, steps[index])

    text, index, part = form.get("text", ""), form.number("step", "the step"), form.get("part", "")
    if "value" not in form:
        return text, {"open_step": index, "panel": builder(text, index).panel(part)}
    text = builder(text, index).rewritten(text, part, form["value"])
    if part == ADD:
        return text, {
            "new_text": text,
            "open_step": index + 1,
            "panel": builder(text, index + 1).panel("doing"),
        }
    return text, {"new_text": text}


def _loses_help(pack: Pack) -> bool:
    return pack.asks_the_owner and not pack.needs_the_box


# Lists


def _listing(kind: str) -> Listing:
    if kind not in LISTINGS:
        raise UserError(unknown("part of a pack", kind, LISTINGS))
    return LISTINGS[kind]


def _target(given: Fields) -> Target:
    return Target(given.get("faction", ""), given.get("name", "").strip())


@router.get("/{pack}/list/{kind}")
def edit_list(visit: Visit) -> Response:
    editor, kind = editor_of(visit), visit.path["kind"]
    listing, draft, at = _listing(kind), editor.own.draft(), _target(visit.query)
    level = draft.pack.level(listing.entries[0].format(**at._asdict()), True)
    return editor.page(
        "list",
        pack=draft.pack,
        kind=kind,
        listing=listing,
        at=at,
        text="\n".join(listing.write(draft, at)),
        chart_phrases=[term.phrase for term in CHART_TERMS.values()],
        is_partial=level not in (*USABLE, MISSING),
    )


@router.post("/{pack}/list/{kind}")
def save_list(visit: Visit) -> Response:
    editor, kind, form = editor_of(visit), visit.path["kind"], visit.form
    _listing(kind)
    draft, at = editor.own.draft(), _target(form)
    text, built = form.get("text", ""), dict[str, object]()

    def read(one: Draft, typed: str) -> list[Meaning]:
        return read_listing(one, kind, at, typed, is_whole="whole" in form, is_new="new" in form)

    if "step" in form:
        text, built = _build(editor, form, read)
    lines = read(draft, text)
    if "preview" in visit.form:
        built["loses_help"] = _loses_help(editor.own.preview(draft.edits))
        return editor.page("drawing", lines=lines, **built)
    editor.own.save(draft.edits)
    # Back at the list of columns, the owner finds the one just entered.
    editor.resume(None, "!column:" if kind == "column" else None)
    return editor.done()


# A table as a grid


def _grid_page(editor: Editor, template: str, draft: Draft, faction: str, grid: Grid) -> Response:
    rows, unsure = read_grid(draft, faction, grid), unsure_columns(draft, faction)
    return editor.page(
        template, seat=draft.pack.factions[faction], faction=faction, grid=grid, rows=rows, unsure=unsure
    )


@router.get("/{pack}/table")
def edit_table(visit: Visit) -> Response:
    editor = editor_of(visit)
    draft = editor.own.draft()
    faction = draft.faction(visit.query.get("faction", ""))
    return _grid_page(editor, "table", draft, faction, write_grid(draft, faction))


@router.post("/{pack}/table")
def save_table(visit: Visit) -> Response:
    editor, form = editor_of(visit), visit.form
    draft, grid = editor.own.draft(), Grid.typed(form.get("rows", ""), form.get("headings", ""))
    faction = draft.faction(form.get("faction", ""))
    grid.keep_bullets(form.all("shown_row"), form.all("shown_heading"), form.all("bullet"))
    if grid.unshown:
        grid.recall_bullets(write_grid(draft, faction))
    if "preview" in form:
        return _grid_page(editor, "grid", draft, faction, grid)
    if not grid.bullets:
        raise UserError("the table has no bullet yet; tap a cell for each one that the sheet has")
    read_grid(draft, faction, grid)
    editor.own.save(draft.edits)
    editor.resume(None, "!column:")
    return editor.done()


@router.post("/{pack}/remove")
def _remove(visit: Visit) -> Response:
    editor, form = editor_of(visit), visit.form
    pack, table, name = editor.own.load(), form.get("table", ""), form.get("name", "")
    if table not in ("cards", "event_cards") or name not in getattr(pack, table):
        raise UserError(f"the pack has no card or Event named {quoted(name)}")
    editor.own.save([((table, name), False)])
    editor.resume()
    return editor.done()


# Cards


@router.get("/{pack}/card")
def edit_card(visit: Visit) -> Response:
    editor = editor_of(visit)
    draft, (faction, name) = editor.own.draft(), _target(visit.query)
    opened = name if name in draft.pack.cards else ""
    try:
        text, refusal = cards.write_card(draft, name) if opened else "", ""
    except UserError as error:
        text, refusal = "", str(error)
    seat = draft.pack.factions.get(faction) or next(iter(draft.pack.factions.values()))
    return editor.page(
        "card",
        text=text,
        refusal=refusal,
        opened=opened,
        faction=faction,
        seat=seat,
        place=editor.place,
        activities=draft.activities,
    )


@router.post("/{pack}/card")
def save_card(visit: Visit) -> Response:
    editor, form = editor_of(visit), visit.form
    draft, text = editor.own.draft(), form.get("text", "")
    if "preview" in form and not text.strip():
        return editor.page("drawing", lines=[])
    built: dict[str, object] = {}
    if "step" in form:
        text, built = _build(
            editor, form, lambda one, typed: cards.read_card(one, typed, form.get("faction", "")).meanings
        )
    deck = cards.read_card(draft, text, form.get("faction", ""))
    twins = [name for name in deck.replaced if name != form.get("opened")]
    if "preview" in form:
        built["loses_help"] = _loses_help(editor.own.preview(draft.edits))
        return editor.page("drawing", lines=deck.meanings, twins=in_words(twins) if twins else "", **built)
    if twins and "replaces" not in form:
        raise UserError(
            f"the pack has card {in_words(twins)} already; use another name, or tick “Replace the cards of "
            "the same name”"
        )
    entered = editor.place and places_entered(draft.pack, editor.own.preview(draft.edits), editor.place)
    editor.own.save(draft.edits)
    editor.resume({"entered": entered} if entered else None)
    return redirect(editor.link("/try", name=deck.names[0])) if form.get("do") == "try" else editor.done()


@router.get("/{pack}/try")
@router.post("/{pack}/try")
def try_out_card(visit: Visit) -> Response:
    """The answers so far travel with the form, so that a trial saves nothing."""
    editor, form = editor_of(visit), visit.form
    name = visit.query.get("name", "")
    pack = editor.own.load()
    seed = whole_number(form["seed"], "the seed") if "seed" in form else secrets.randbits(48)
    answers = parse_json(form.get("so_far", "[]"))
    if not isinstance(answers, list):
        raise UserError("the answers should be a list")
    outcome = try_card(pack, name, seed, Recorded(answers))
    if "so_far" in form and outcome.question:
        answers += answers_from(form, outcome.question)
        outcome = try_card(pack, name, seed, Recorded(answers))
    question = outcome.question.to_json() if outcome.question else None
    hidden = {"seed": seed, "so_far": json.dumps(answers)}
    return editor.page("try", name=name, report=outcome.report, spaces={}, question=question, hidden=hidden)
