"""The paired difference between two packs. Needs the extra `lab`."""

from collections import Counter
from math import ceil, sqrt

from scipy.special import ndtri, stdtrit

from emptychair.lab.intervals import CONFIDENCE, ENOUGH, Estimate, Sample
from emptychair.lab.jobs import Pair, Played
from emptychair.lab.report import Figure, Report, Sheet, about_run, counted, interval

_WORTH_FINDING = 0.05
"""A run that could miss a change this large in a share of wins is too short."""


class Comparison:
    def __init__(self, job: Pair, seeds: range) -> None:
        self._job, self._seeds = job, seeds
        self._names = {id: faction.name for id, faction in job.first.bots.simulator.factions.items()}
        self.games = self._alike = 0
        self._wins: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        self._wins_in_both: Counter[str] = Counter()
        self._margins: tuple[Counter[str], Counter[str]] = Counter(), Counter()
        self._changes = {faction: Sample() for faction in self._names}
        # Any one of each faction's two tests can call a difference, so they share the risk (Bonferroni).
        self._quantile = 1 - (1 - CONFIDENCE) / 2 / (2 * len(self._names))

    def add(self, played: Played) -> None:
        first, second = played.lines
        self.games += 1
        self._alike += first == second
        self._wins_in_both[first["winner"]] += first["winner"] == second["winner"]
        for line, wins, margins in zip(played.lines, self._wins, self._margins, strict=True):
            wins[line["winner"]] += 1
            margins.update(line["margins"])
        for faction, sample in self._changes.items():
            sample.add(second["margins"][faction] - first["margins"][faction])

    def report(self, failed: int = 0) -> Report:
        """Needs at least one pair of games."""
        scenario, packs = self._job.first.scenario, [self._job.first.bots.name, self._job.second.bots.name]
        errors = float(stdtrit(max(1, self.games - 1), self._quantile))
        wins = {faction: self._change_in_wins(faction) for faction in self._names}
        margins = {faction: sample.mean(errors) for faction, sample in self._changes.items()}
        verdict, words = self._verdict(wins, margins)
        summary = f"{counted(self.games, 'pair')} of games on the same decks, from seed {self._seeds.start}."
        report = Report(
            f"{scenario.title()} scenario: {packs[0]} (A) against {packs[1]} (B)",
            [summary + (f" {failed:,} more failed." if failed else ""), words],
            about_run(scenario, packs, self._seeds, self.games, failed),
        )
        report.figures.append(Figure("verdict", "", verdict, words, self._alike, self.games))
        note = "The intervals all hold together, 95 times in 100."
        for section, title, totals, changes, style in (
            ("wins", "Share of wins", self._wins, wins, ".1%"),
            ("margins", "Final margin", self._margins, margins, ".1f"),
        ):
            sheet = Sheet(title, ["Faction", "A", "B", "B − A", "Interval"], [], note)
            for faction, change in changes.items():
                means = [total[faction] / self.games for total in totals]
                estimates = {"A": Estimate(means[0]), "B": Estimate(means[1]), "difference": change}
                report.figures += (
                    Figure(section, faction, name, "", None, self.games, *estimate)
                    for name, estimate in estimates.items()
                )
                cells = [*(f"{mean:z{style}}" for mean in means), f"{change.value:+z{style}}"]
                sheet.rows.append([self._names[faction], *cells, interval(change, f"+z{style}")])
            report.sheets.append(sheet)
        return report

    def _change_in_wins(self, faction: str) -> Estimate:
        """Bonett and Price's interval for paired proportions, which keeps its width when no pair differs."""
        lost, gained = (wins[faction] - self._wins_in_both[faction] for wins in self._wins)
        size = self.games + 2
        middle = (gained - lost) / size
        reach = float(ndtri(self._quantile)) * sqrt(((gained + lost + 2) / size - middle**2) / size)
        return Estimate((gained - lost) / self.games, max(-1, middle - reach), min(1, middle + reach))

    def _verdict(self, wins: dict[str, Estimate], margins: dict[str, Estimate]) -> tuple[str, str]:
        found = [
            f"{self._names[faction]} {rise if change.value > 0 else fall}"
            for changes, rise, fall in (
                (wins, "wins more often", "wins less often"),
                (margins, "ends with a higher margin", "ends with a lower margin"),
            )
            for faction, change in changes.items()
            if change.low is not None and change.high is not None and not change.low <= 0 <= change.high
        ]
        if found and self.games >= ENOUGH:
            return "different", f"The packs differ. With B, {'; '.join(found)}."
        reach = max(((change.high or 0) - (change.low or 0)) / 2 for change in wins.values())
        if self._alike == self.games:
            words = "No difference: every pair of games ended alike."
            if reach > _WORTH_FINDING:
                words += " They are too few to tell whether a rare one exists."
            return "same", words
        if reach > _WORTH_FINDING:
            wanted = ceil((self.games + 2) * (reach / _WORTH_FINDING) ** 2 / 100) * 100
            aim = f"About {wanted:,} would measure each change to within {_WORTH_FINDING * 100:.0f} points."
            return "too_few", f"The games are too few to tell. {aim}"
        bound = max(max(-(change.low or 0), change.high or 0) for change in wins.values())
        return (
            "not_found",
            f"No difference found. No share of wins moves by more than {bound * 100:.1f} points.",
        )
