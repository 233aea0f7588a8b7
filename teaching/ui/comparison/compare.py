"""`teaching.compare`: the screen, and the same comparison as tables."""

from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING, Any

from teaching.campaign.campaign import Campaign
from teaching.engine.errors import BadValue
from teaching.engine.names import find
from teaching.engine.tree import Node
from teaching.study import divergence, overlay
from teaching.study.against_record import AgainstRecord
from teaching.study.comparison import NO_SCORE, as_they_stand
from teaching.study.divergence import Divergence
from teaching.study.matching import NO_CHANCE, STATUSES
from teaching.study.two_campaigns import TwoCampaigns
from teaching.ui.page import Page, close_all
from teaching.ui.reruns import take_over_cell

if TYPE_CHECKING:
    from geopandas import GeoDataFrame
    from pandas import DataFrame

    from teaching.ui.comparison.scene import ComparisonScene


def compare(first: Campaign, second: Campaign | Node | None = None) -> "Comparison":
    """A campaign beside the historical record or, given a `second`, beside that campaign.

    It shows them as they stand now. Call it again after playing on.
    """
    return Comparison(first, second)


class Comparison(Page):
    """It becomes a widget only when it is first shown.

    ipywidgets keeps every widget until it is closed, so a script that compared a hundred
    campaigns for their tables would otherwise keep them all.
    """

    scene: "ComparisonScene | None" = None

    def __init__(self, first: Campaign, second: Campaign | Node | None = None) -> None:
        self._campaigns = as_they_stand(first, second)
        one, *other = self._campaigns
        self._study = TwoCampaigns(one, *other) if other else AgainstRecord(one)
        self._unfolded = False

    def events(self) -> "DataFrame":
        """Each recorded event, with what became of it in the campaign, or in both."""
        return self._study.events()

    def cells(self, turn: int | None = None) -> "GeoDataFrame":
        """Who held each cell on either side at this turn, by default the last."""
        return self._study.cells(turn)

    def orders(self) -> "DataFrame":
        """The orders that differed between two campaigns."""
        return self._both("orders").orders()

    def series(self, person: str | None = None) -> "DataFrame":
        """The world's stats in two campaigns by season, with one person's loyalty if named."""
        pair = self._both("series")
        from teaching.study import tables

        overlays = overlay.gauges(pair.runs)
        if person is not None:
            key = find(person, overlay.people(pair.runs), "person")
            overlays += overlay.loyalty(pair.runs, key)
        return tables.series(overlays, {s: pair.runs[0].date_of(s) for s in pair.seasons})

    @cached_property
    def first_divergence(self) -> Divergence | None:
        """Where the two histories first part, anywhere in the world, or None."""
        if isinstance(self._study, TwoCampaigns):
            return divergence.between(self._study)
        outcome = self._study.divergence()
        return divergence.from_the_record(outcome) if outcome else None

    def close(self) -> None:
        """Let go of the screen. The tables can still be read."""
        if scene := self.scene:
            self.scene = None
            scene.close()
            super().close()
            close_all(self)

    @property
    def model_id(self) -> str:
        """ipywidgets asks for this when the comparison is put inside another widget."""
        self._unfold()
        return str(super().model_id)

    def _both(self, table: str) -> TwoCampaigns:
        if not isinstance(self._study, TwoCampaigns):
            raise BadValue(f"{table}() needs two campaigns, as in compare(first, second).")
        return self._study

    def _unfold(self) -> None:
        if self._unfolded:
            return
        from teaching.ui.comparison.scene import ComparisonScene

        self._unfolded = True
        super().__init__()
        one, *other = self._campaigns
        self.scene = ComparisonScene(self, one, other[0] if other else None)
        self.listener = self.scene.hear
        self.display(self.scene.widget)

    def _repr_mimebundle_(self, **keywords: Any) -> Any:
        self._unfold()
        take_over_cell(self.close)
        return super()._repr_mimebundle_(**keywords)

    def __repr__(self) -> str:
        study = self._study
        lines = [study.description.title, study.maps().caption]
        if isinstance(study, TwoCampaigns):
            own = sum(each.by_player for each in study.order_differences)
            rest = len(study.order_differences) - own
            lines += [*study.caveats, f"Orders that differed: {own} by players, {rest} others"]
        else:
            counts = Counter(outcome.status for outcome in study.outcomes)
            told = [each for each in STATUSES if counts[each] or each not in NO_CHANCE]
            tally = ", ".join(f"{counts[status]} {status}" for status in told)
            lines += [f"Recorded events: {tally}", NO_SCORE]
        return "\n".join([*lines, str(self.first_divergence or "No divergence so far.")])
