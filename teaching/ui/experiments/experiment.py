"""`teaching.experiment`. Only a notebook, or a call with nothing to run, loads the widgets."""

from collections.abc import Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, Self

from teaching.campaign.campaign import Campaign
from teaching.campaign.scenario import PathLike, Scenario
from teaching.engine.errors import BadValue
from teaching.engine.names import choose
from teaching.study.experiments import findings
from teaching.study.experiments.experiment import Experiment
from teaching.ui.experiments.progress import in_a_notebook, progress_shown

if TYPE_CHECKING:
    from geopandas import GeoDataFrame
    from pandas import DataFrame

    from teaching.ui.experiments.bench import Bench

RUNS, TURNS = 100, 88


def experiment(
    scenario: Scenario | Campaign | PathLike | None = None,
    arms: Mapping[str, Mapping[str, Any]] | None = None,
    runs: int | None = None,
    turns: int | None = None,
    *,
    realm: str | None = None,
    first_seed: int = 0,
    executor: Executor | None = None,
    workers: int | None = None,
) -> "Results | Bench":
    """Play each arm on the same seeds, by default 100 runs of 88 turns, on every core.

    `scenario` may be a campaign, to start from where it stands. With no arguments, or with only a
    campaign, this is a screen on which to set up an experiment without code.
    """
    asked = any(each is not None for each in (arms, runs, turns, realm, executor, workers))
    if not (asked or first_seed) and (scenario is None or isinstance(scenario, Campaign)):
        from teaching.ui.experiments.bench import Bench

        return Bench(scenario)
    if scenario is None:
        raise BadValue("Say first which scenario or campaign to experiment on.")
    size = (RUNS if runs is None else runs, TURNS if turns is None else turns)
    planned = Experiment(scenario, arms, *size, realm=realm, first_seed=first_seed)
    return Results(planned).carry_on(executor=executor, workers=workers)


class Results:
    """What an experiment found. Only the seeds that every arm has finished are counted."""

    def __init__(self, experiment: Experiment) -> None:
        self._experiment = experiment

    @property
    def runs(self) -> int:
        """How many have finished in every arm."""
        return self._experiment.runs

    def carry_on(self, *, executor: Executor | None = None, workers: int | None = None) -> Self:
        """Play the runs that an interrupt left unplayed."""
        with progress_shown() as note:
            self._experiment.run(executor, workers, note)
        return self

    def findings(self, measure: str = "territory", *, against: str | None = None) -> list[str]:
        """Plain sentences: each arm against one, by default the first, then luck and the record."""
        so_far = self._experiment.so_far()
        if against is not None:
            arms = so_far.arms
            so_far = so_far.against(against if against in arms else choose(against, arms, "arm"))
        return findings.findings(so_far, choose(measure, so_far.measures, "measure"))

    def table(self) -> "DataFrame":
        """A row for each arm and run, with each measure at the end."""
        from teaching.study.experiments import tables

        return tables.runs(self._experiment.so_far())

    def cells(self) -> "GeoDataFrame":
        """For each arm, the share of runs in which each cell fell, and in which it obeyed."""
        from teaching.study.experiments import tables

        return tables.cells(self._experiment.so_far())

    def events(self) -> "DataFrame":
        """For each arm, the share of runs in which each recorded event happened, at any date."""
        from teaching.study.experiments import tables

        return tables.events(self._experiment.so_far())

    def __repr__(self) -> str:
        return "\n".join(findings.summary(self._experiment.so_far()))

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        bundle = {}
        if in_a_notebook():
            from teaching.ui.experiments.bench import Bench

            bundle = Bench(experiment=self._experiment)._repr_mimebundle_(**keywords)
        return bundle | {"text/plain": repr(self)}
