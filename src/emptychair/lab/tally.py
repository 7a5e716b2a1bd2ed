"""Adds up a run of `simulate`, in the same room however long it is."""

from collections import Counter, defaultdict

from emptychair.core.released_names import ROUNDS
from emptychair.lab.decisions import Counted, Decisions
from emptychair.lab.intervals import Sample, share
from emptychair.lab.jobs import Played, WholeGame, census_of
from emptychair.lab.report import Figure, Report, Sheet, about_run, counted, interval

_DECISIONS = {
    "actions": ("Actions", "Action", "", "Turns", "Taken", "What each turn came to."),
    "bot_cards": ("Bot cards", "Card", "", "Drawn", "Used", "A card is used unless the bot draws again."),
    "branches": ("Branches", "Side", "Branch", "Tested", "Taken", "Both ways out of each test on a card."),
    "operations": (
        "Operations and Special Activities", "Activity", "", "Tried", "Done",
        "Counted once a turn, with those that Events grant and those of a Round.",
    ),
    "events": ("Events", "Card", "Rating", "Turns", "Played", "A faction's turns on each card."),
    "priority_rows": (
        "Priority rows", "Row", "Says", "Reached", "Narrowed", "A row decides when it rules out some space.",
    ),
    "move_rows": ("Move priorities", "Part", "Says", "Applied", "Took pieces", "Rows that settle pieces."),
}  # fmt: skip


class Tally:
    def __init__(self, job: WholeGame, seeds: range) -> None:
        self._job, self._seeds = job, seeds
        self._names = {id: faction.name for id, faction in job.bots.simulator.factions.items()}
        self._round, self.games = job.bots.simulator.rulebook.board.round_name, 0
        self._wins: Counter[str] = Counter()
        self._lengths: Counter[int] = Counter()
        self._endings: Counter[int] = Counter()
        self._turns = Sample()
        self._margins: dict[tuple[str, str], Sample] = defaultdict(Sample)
        self._decisions = Decisions()

    def add(self, played: Played) -> None:
        (line,) = played.lines
        self.games += 1
        self._wins[line["winner"]] += 1
        self._lengths[line["turns"]] += 1
        self._endings[line[ROUNDS]] += 1
        self._turns.add(line["turns"])
        moments = {f"{self._round} {number}": margins for number, margins in enumerate(played.margins, 1)}
        for moment, margins in (moments | {"End": line["margins"]}).items():
            for faction, margin in margins.items():
                self._margins[moment, faction].add(margin)
        if played.decisions:
            self._decisions.add(played.decisions)

    def report(self, failed: int = 0) -> Report:
        """Needs at least one game."""
        scenario, pack = self._job.scenario, self._job.bots.name
        summary = f"{counted(self.games, 'game')} from seed {self._seeds.start}, with a bot in every seat."
        report = Report(
            f"{scenario.title()} scenario, pack {pack}",
            [summary + (f" {failed:,} more failed." if failed else "")],
            about_run(scenario, [pack], self._seeds, self.games, failed),
        )
        for faction, level in self._job.levels.items():
            report.summary.append(f"{self._names[faction]} plays at the {level} level.")
            report.figures.append(Figure("run", faction, "level", level))
        self._add_wins(report)
        self._add_margins(report)
        self._add_length(report)
        if self._job.wanted == "decisions":
            self._add_decisions(report)
        return report

    def _add_wins(self, report: Report) -> None:
        sheet = Sheet("Wins", ["Faction", "Wins", "Share", "95% interval"], [])
        for faction, name in self._names.items():
            wins = self._wins[faction]
            estimate = share(wins, self.games)
            report.figures.append(Figure("wins", faction, "", "", wins, self.games, *estimate))
            sheet.rows.append([name, f"{wins:,}", f"{estimate.value:.1%}", interval(estimate, ".1%")])
        report.sheets.append(sheet)

    def _add_margins(self, report: Report) -> None:
        note = f"Means at each {self._round}'s test for victory. ± is the 95% interval."
        sheet = Sheet(f"Margins by {self._round}", ["When", "Games", *self._names.values()], [], note)
        for moment in [*(f"{self._round} {number}" for number in range(1, max(self._endings) + 1)), "End"]:
            samples = {faction: self._margins[moment, faction] for faction in self._names}
            games, cells = max(sample.size for sample in samples.values()), []
            if not games:
                continue
            for faction, sample in samples.items():
                mean = sample.mean()
                report.figures.append(Figure("margins", faction, moment, "", None, games, *mean))
                reach = "" if mean.high is None else f" ±{mean.high - mean.value:.1f}"
                cells.append(f"{mean.value:+z.1f}{reach}")
            sheet.rows.append([moment, f"{games:,}", *cells])
        report.sheets.append(sheet)

    def _add_length(self, report: Report) -> None:
        mean = self._turns.mean()
        report.figures.append(Figure("length", "", "turns", "", None, self.games, *mean))
        report.figures += (
            Figure("turns", "", str(turns), "", games, self.games, games / self.games)
            for turns, games in sorted(self._lengths.items())
        )
        spread = "" if mean.low is None else f" (95% interval {interval(mean, '.1f')})"
        note = (
            f"{mean.value:.1f} bot turns a game{spread}, from {min(self._lengths)} to {max(self._lengths)}."
        )
        sheet = Sheet("Game length", ["Ends at", "Games", "Share"], [], note)
        for number, games in sorted(self._endings.items()):
            estimate = share(games, self.games)
            report.figures.append(
                Figure("endings", "", f"{self._round} {number}", "", games, self.games, *estimate)
            )
            sheet.rows.append([f"{self._round} {number}", f"{games:,}", f"{estimate.value:.1%}"])
        report.sheets.append(sheet)

    def _add_decisions(self, report: Report) -> None:
        reached, decided = self._decisions.reached, self._decisions.decided
        listed = dict.fromkeys([*census_of(self._job.bots)[1].entries(), *sorted(reached)])
        for kind, (title, name, detail, tried, done, note) in _DECISIONS.items():
            entries = [entry for entry in listed if entry.kind == kind]
            entries.sort(key=lambda entry: -decided[entry])
            if idle := sum(not decided[entry] for entry in entries):
                note += f" {idle:,} of {len(entries):,} never decided anything."
            headings = ["Faction", name, *filter(None, [detail]), tried, done, "Share"]
            sheet = Sheet(title, headings, [], note, len(headings) - 3, is_long=True)
            for entry in entries:
                part = decided[entry] / reached[entry] if reached[entry] else None
                report.figures.append(Figure(*entry, decided[entry], reached[entry], part))
                numbers = [
                    f"{reached[entry]:,}",
                    f"{decided[entry]:,}",
                    "" if part is None else f"{part:.0%}",
                ]
                sheet.rows.append([*self._words(entry)[: sheet.text_columns], *numbers])
            report.sheets.append(sheet)

    def _words(self, entry: Counted) -> list[str]:
        return [self._names.get(entry.faction, entry.faction), entry.name, entry.detail]
