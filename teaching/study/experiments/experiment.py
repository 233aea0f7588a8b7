"""An experiment: its plan, its progress and its results."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from copy import copy
from dataclasses import replace
from threading import Event
from typing import Any, NamedTuple, Self

from teaching.campaign.arguments import whole_number
from teaching.campaign.campaign import Campaign
from teaching.campaign.display import brief
from teaching.campaign.revision import carried_over
from teaching.campaign.scenario import PathLike, Scenario, load_scenario
from teaching.engine.errors import BadValue
from teaching.engine.names import find
from teaching.engine.state import State
from teaching.engine.tree import Node
from teaching.study import control
from teaching.study.comparison import studied
from teaching.study.experiments.arms import plan_arms
from teaching.study.experiments.contrast import Contrast, contrast, fan_line
from teaching.study.experiments.runs import Runner, Summariser, Summary
from teaching.study.experiments.workers import MOST_WORKERS, each_result
from teaching.study.matching import STATUSES
from teaching.study.measures import largest_power, measures_of, series

MOST_RUNS = 10_000
FAN = (5, 25, 50, 75, 95)
MAPPED = ("territory", "largest")


class Point(NamedTuple):
    """A measure in the record or in a student's campaign, `step` turns into the experiment."""

    step: int
    date: str
    value: int


def usual_realm(origin: Scenario | Campaign, start: State) -> str:
    """The player's, or else that of the first role."""
    people = start.tables["character"]
    played = origin.players if isinstance(origin, Campaign) else []
    played += [key for key, person in people.items() if person.played]
    roles = (origin.scenario if isinstance(origin, Campaign) else origin).roles
    first = next(key for key in [*played, *(role.id for role in roles), *people] if key in people)
    realm: str = people[first].allegiance
    return realm


class Experiment:
    """Results count only the seeds that every arm has finished, so that they stay paired.

    From a campaign, `mine` has each measure as the campaign itself went on from there: to
    `played_to`, or by default along the branch that was played last.
    """

    def __init__(
        self,
        scenario: Scenario | Campaign | PathLike,
        arms: Mapping[str, Mapping[str, Any]] | None = None,
        runs: int = 100,
        turns: int = 88,
        *,
        realm: str | None = None,
        first_seed: int = 0,
        played_to: Node | None = None,
    ) -> None:
        origin = scenario if isinstance(scenario, Scenario | Campaign) else load_scenario(scenario)
        self.planned_runs = whole_number(runs, "runs", 1, MOST_RUNS)
        self.first_seed = whole_number(first_seed, "first_seed", 0, 10**15)
        self._arms = plan_arms(origin, arms)
        self.arms = [arm.label for arm in self._arms]
        self.setting, self.start = self._arms[0].setting, self._arms[0].start
        left = self.setting.calendar.last_turn - self.start.turn
        self.turns = min(whole_number(turns, "turns", 1), left)
        played = origin.scenario if isinstance(origin, Campaign) else origin
        self.description = studied(played.description)
        realms = {key: each.name for key, each in self.start.tables["polity"].items()}
        self.realm = (
            usual_realm(origin, self.start) if realm is None else find(realm, realms, "realm")
        )
        self.realm_name: str = realms[self.realm]
        self.measures = {
            name: measure._replace(label=measure.label.replace("{realm}", self.realm_name))
            for name, measure in measures_of(self.setting).items()
        }
        summarise = Summariser(self.realm, self.description.record)
        self._runners = {arm.label: Runner(arm, self.turns, summarise) for arm in self._arms}
        self._summaries: dict[int, dict[str, Summary]] = {}
        self.hands_over = self._arms[0].hands_over
        self.takes_over = isinstance(origin, Campaign) and bool(origin.players)
        self.readings = {arm.label: arm.readings for arm in self._arms}
        self.numbers = {arm.label: arm.numbers for arm in self._arms}
        self.only_orders_differ = all(arm.changes == self._arms[0].changes for arm in self._arms)
        people = (p for arm in self._arms for p in arm.start.tables["character"].values())
        self.idle = [] if self.hands_over else sorted({p.name for p in people if p.played})
        self.mine = self._as_played(origin, played_to) if isinstance(origin, Campaign) else {}

    def _as_played(self, campaign: Campaign, tip: Node | None) -> dict[str, list[int]]:
        game = campaign.game
        tip = tip or next(each for each in reversed(game.tree.nodes) if game.node in each.line())
        line = tip.line()[game.node.turn :][: self.turns + 1]
        line = [replace(node, state=carried_over(node, game.setting)[0]) for node in line]
        return series(game.setting, line, self.realm) if line[1:] else {}

    def run(
        self,
        executor: Executor | None = None,
        workers: int | None = None,
        on_progress: Callable[[int, int], None] = lambda done, total: None,
        cancelled: Event | None = None,
    ) -> None:
        """Play whatever runs are left. An interrupt or `cancelled` stops it, and loses nothing."""
        if executor is not None and not isinstance(executor, Executor):
            raise BadValue(
                f"executor must be a concurrent.futures executor, not {brief(executor)}. "
                "For a dask client, give client.get_executor()."
            )
        workers = None if workers is None else whole_number(workers, "workers", 1, MOST_WORKERS)
        seeds = range(self.first_seed, self.first_seed + self.planned_runs)
        jobs = [
            ((seed, arm), runner, seed)
            for seed in seeds
            for arm, runner in self._runners.items()
            if arm not in self._summaries.get(seed, ())
        ]
        total = len(seeds) * len(self.arms)
        try:
            on_progress(total - len(jobs), total)
            with closing(each_result(jobs, executor, workers, cancelled)) as results:
                for done, ((seed, arm), summary) in enumerate(results, total - len(jobs) + 1):
                    self._summaries.setdefault(seed, {})[arm] = summary
                    on_progress(done, total)
        except KeyboardInterrupt:
            pass

    def so_far(self) -> Self:
        """A copy whose results hold still, while another thread adds to this one's."""
        still = copy(self)
        still._summaries = {seed: self._summaries[seed] for seed in self.seeds}
        return still

    def against(self, baseline: str) -> Self:
        """The same results, with this arm first, so that the others are compared with it."""
        turned = copy(self)
        turned.arms = sorted(self._runners, key=lambda arm: arm != baseline)
        return turned

    @property
    def seeds(self) -> list[int]:
        finished = list(self._summaries.items())
        return sorted(seed for seed, arms in finished if len(arms) == len(self.arms))

    @property
    def runs(self) -> int:
        return len(self.seeds)

    @property
    def is_complete(self) -> bool:
        return self.runs == self.planned_runs

    def summaries(self, arm: str) -> list[Summary]:
        return [self._summaries[seed][arm] for seed in self.seeds]

    def date(self, step: int) -> str:
        return str(self.setting.calendar.date(self.start.turn + step))

    def values(self, arm: str, measure: str, step: int | None = None) -> list[int]:
        """Each run's value, by default at the end. A campaign that ended early keeps its last."""
        at = self.turns if step is None else step
        lines = (summary.series[measure] for summary in self.summaries(arm))
        return [line[min(at, len(line) - 1)] for line in lines]

    def fan(self, arm: str, measure: str) -> list[tuple[float, ...]]:
        """The percentiles in FAN, for each step from 0 to `turns`."""
        lines = [summary.series[measure] for summary in self.summaries(arm)]
        whole = ([*line, *[line[-1]] * (self.turns + 1 - len(line))] for line in lines)
        steps = map(sorted, zip(*whole, strict=True))
        return [tuple(fan_line(each, percent) for percent in FAN) for each in steps]

    def contrast(self, arm: str, measure: str) -> Contrast:
        """At the end, against the first arm."""
        return contrast(self.values(arm, measure), self.values(self.arms[0], measure))

    def my_result(self, measure: str) -> Point | None:
        """The last that the student's own campaign reached within the experiment's years."""
        line = self.mine.get(measure)
        return Point(len(line) - 1, self.date(len(line) - 1), line[-1]) if line else None

    def recorded(self, measure: str) -> list[Point]:
        """The record has maps, so it speaks only of territory."""
        record, points = self.description.record, []
        for shown in record.maps if measure in MAPPED else ():
            step = shown.date.first - self._arms[0].first_season
            if 0 <= step <= self.turns:
                held = control.recorded_controls(record, shown)
                own = len(control.sphere(held, record.counted_as(self.realm)))
                value = own if measure == "territory" else largest_power(held)[1]
                points.append(Point(step, shown.date.in_prose, value))
        return points

    def shares(self, arm: str, what: str = "fell") -> dict[str, float]:
        """By cell, the share of runs in which it `fell` to a new master, or `obeyed` the realm."""
        sets = [getattr(summary, what) for summary in self.summaries(arm)]
        cells = self.start.tables["cell"]
        return {
            cell: sum(bits >> place & 1 for bits in sets) / len(sets)
            for place, cell in enumerate(self.setting.board.neighbours)
            if sets and cells[cell].allegiance
        }

    def statuses(self, arm: str) -> dict[str, dict[str, int]]:
        """By recorded event that falls within the experiment, how many runs had each status."""
        summaries, first = self.summaries(arm), self._arms[0].first_season
        return {
            event.id: {
                status: sum(summary.statuses[place] == code for summary in summaries)
                for code, status in enumerate(STATUSES)
            }
            for place, event in enumerate(self.description.record.events)
            if first <= event.latest.last < first + self.turns
        }
