"""A tiny invented game for testing the bot system: two clans herd sheep along four fields in a row."""

from emptychair.bot.language.scope import Scope
from emptychair.bot.language.vocabulary import Term, View, Vocabulary
from emptychair.bot.pack.chart import CHART_TERMS
from emptychair.bot.pack.fields import Reading
from emptychair.bot.pack.loading import load_pack, packs_in
from emptychair.core.chance import AskedChance, Generator, ScriptedChance
from emptychair.core.groups import count, kind, some
from emptychair.core.questions import Recorded
from emptychair.core.trace import Trace, write_trace

IDS = ("ash", "birch", "cedar", "dale")
ASH, BIRCH, CEDAR, DALE = range(4)
NEIGHBOURS = ((BIRCH,), (ASH, CEDAR), (BIRCH, DALE), (CEDAR,))
SHEEP, DOGS, WOLVES = map(kind, range(3))
PIECES = {"sheep": SHEEP, "dogs": DOGS, "wolves": WOLVES}

VOCABULARY = Vocabulary(
    game="toy",
    factions=("red", "blue"),
    terms={
        **CHART_TERMS,
        "sheep": Term("sheep", f"({{p}} & {SHEEP}) % 255", spatial=True),
        "dogs": Term("dogs", f"({{p}} & {DOGS}) % 255", spatial=True),
        "wolves": Term("wolves", lambda _, __, pieces: count(pieces, WOLVES), spatial=True),
        "hill": Term("a hill", "HILLS[{s}]", spatial=True, denial="flat", form="is"),
        "rain": Term("rainfall", "c.rain", form="value"),
    },
    views={"origin": View("in the origin", "c.origin", "c.cells[c.origin]")},
    constants={"HILLS": (False, True, False, True)},
    groups=PIECES,
    pieces=PIECES,
    activities={"herd": ("move",), "shear": ("clip", "sell"), "bark": ("bark",)},
    tactics=("whistle",),
    required={"values": ("price",)},
)

BASE = """
format = 1
name = "base"
game = "toy"
values.price = 2
shorthands.unguarded = "sheep and not dogs"
ratings.1 = { red = "critical shaded", blue = "ignored unshaded" }
piece_orders.place = ["dogs", ["sheep", "wolves"]]

[chart]
first = [{ test = "event.critical and event.effective", action = "event" }, { action = "op_special" }]
second = [{ action = "limited_op" }]

[cards.A]
faction = "red"
activation = 2
front = [{ test = "any(unguarded)", no = "flip" }, { operation = "herd" }, { special = "bark" }]
back = [{ operation = "shear" }]

[columns]
all.flock = [{ most = "sheep" }]
red.danger = [{ prefer = "wolves" }, "flock"]
blue.view = [{ prefer = "hill" }]

[instructions]
red.herd = { activity = "herd", steps = [{ do = "move", moves = "walk", column = "danger" }] }
red.shear = { activity = "shear", steps = [{ do = "clip", tactic = "whistle" }] }
all.bark = { activity = "bark", steps = [{ do = "bark", limit = "1d3" }] }
blue.trade = { activity = "shear", steps = [{ do = "sell" }] }

[moves.walk]
origin_column = "flock"
another_origin = "true"
move.guard = { says = "Send a dog", pieces = "dogs", at_most = 1 }

[questions.red]
wool.count = 1

[events.1]
shaded.effective = "rain"
"""


def group(sheep=0, dogs=0, wolves=0):
    return some(sheep, SHEEP) + some(dogs, DOGS) + some(wolves, WOLVES)


def scope(*cells, dice=(), ties="first", rain=0, traced=True):
    """Red's view of the fields. A roll beyond `dice` raises Pending."""
    asked = AskedChance(Generator(0), Trace(on=traced), Recorded())
    chance = ScriptedChance(list(dice), ties, asked)
    view = Scope("red", chance, IDS, NEIGHBOURS, [*cells, *[0] * (len(IDS) - len(cells))])
    view.rain = rain
    return view


def records(view, kind):
    return [record for record in write_trace(view.trace.records) if record["kind"] == kind]


def expression(text):
    return Reading(VOCABULARY, {}).expression(text)


def entry(model, data):
    """One entry of a pack, read as it would be in a pack with these instructions."""
    declared = {"instruction": ("herd", "shear", "bark", "howl"), "column": ()}
    return model.model_validate(data, context=Reading(VOCABULARY, declared))


def overlay(folder, text):
    """Load `text` as a user's pack that extends the base pack."""
    (folder / "base.toml").write_text(BASE, encoding="utf-8")
    (folder / "mine.toml").write_text(f'format = 1\nextends = "base"\n{text}', encoding="utf-8")
    shelf = packs_in(folder)
    return load_pack("mine", shelf, VOCABULARY, load_pack("base", shelf, VOCABULARY))
