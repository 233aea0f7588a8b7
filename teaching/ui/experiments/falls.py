"""The map of how often each place fell, in one arm or in one against the first."""

from bisect import bisect_left
from collections.abc import Mapping

from markupsafe import Markup

from teaching.engine.situation import Situation
from teaching.study.experiments.experiment import Experiment
from teaching.ui.atlas import lettering
from teaching.ui.atlas.allegiance import border_lines, frontiers
from teaching.ui.atlas.plate import Plate
from teaching.ui.atlas.survey import Survey
from teaching.ui.atlas.tints import PATTERNS, Tint, legend, paint, swatch
from teaching.ui.classing import RAMP
from teaching.ui.markup import joined, tag
from teaching.ui.page import set_class

ROOM, CLOSEST_CELL = (700, 340), 30
MOST_LISTED = 40
# Left as bare ground, which is pale or dark with the theme.
BARE = ""
# Each class of shares, by the greatest that it holds.
OFTEN = {
    0.0: Tint("Never", BARE),
    0.25: Tint("Up to 1 run in 4", RAMP[1]),
    0.5: Tint("Up to half", RAMP[2], PATTERNS[1]),
    0.75: Tint("Up to 3 in 4", RAMP[3], PATTERNS[2]),
    0.99999: Tint("Most runs", RAMP[4], PATTERNS[3]),
    1.0: Tint("Always", RAMP[5], PATTERNS[6]),
}
GAPS = {
    -0.4: Tint("Far less often", "#1f5f9a", PATTERNS[7]),
    -0.15: Tint("Less often", "#8fb9dd", PATTERNS[3]),
    0.14999: Tint("Within 15 runs in 100", BARE),
    0.39999: Tint("More often", RAMP[2], PATTERNS[1]),
    1.0: Tint("Far more often", RAMP[4], PATTERNS[2]),
}


def _tint(classes: Mapping[float, Tint], value: float) -> Tint:
    return [*classes.values()][bisect_left([*classes], round(value, 6))]


class FallsMap:
    """The frontiers and names are those with which the runs began."""

    def __init__(self, experiment: Experiment) -> None:
        atlas, view = experiment.description.atlas, Situation(experiment.setting, experiment.start)
        survey = Survey(atlas.cells["features"], atlas.proj4, atlas.bounds)
        self.plate = plate = Plate(survey, atlas, ROOM)
        set_class(plate.widget, "q-vivid", True)
        plate.lines.value = border_lines(survey)
        plate.frontiers.apply(frontiers(survey, view, ""))
        plate.places.value = joined(
            lettering.place_names(survey, view),
            lettering.natural_names(survey, atlas.backdrop["features"]),
        )
        shares = [experiment.shares(arm) for arm in experiment.arms]
        fallen = {cell for each in shares for cell, share in each.items() if share > 0.25}
        if 0 < 2 * len(fallen) < len(shares[0]):
            plate.open_around(fallen, CLOSEST_CELL)

    def shade(self, experiment: Experiment, what: str, arm: str, against_first: bool) -> None:
        shares, classes = experiment.shares(arm, what), GAPS if against_first else OFTEN
        if against_first:
            first = experiment.shares(experiment.arms[0], what)
            shares = {cell: share - first[cell] for cell, share in shares.items()}
        tints = {cell: _tint(classes, share) for cell, share in shares.items()}
        paint(self.plate, {cell: tint for cell, tint in tints.items() if tint.colour})
        bare = tag("i.q-swatch.q-bare")
        keys = ((swatch(tint) if tint.colour else bare, tint.label) for tint in classes.values())
        self.plate.legend.value = legend("", (), symbols=keys)


def places_in_doubt(experiment: Experiment, what: str) -> Markup:
    """The map in figures: the places on which the arms differ most, or else luck has most say."""
    cells, arms = experiment.start.tables["cell"], experiment.arms
    shares = [experiment.shares(arm, what) for arm in arms]
    rows = {c: [each[c] for each in shares] for c in shares[0] if cells[c].seat in ("", c)}

    def doubt(cell: str) -> tuple[float, float, int]:
        row = rows[cell]
        return round(max(row) - min(row), 6), min(row[0], 1 - row[0]), cells[cell].tax

    differing = [cell for cell in rows if doubt(cell)[0]]
    doubtful = differing or [cell for cell in rows if doubt(cell)[1]]
    listed = sorted(doubtful, key=doubt, reverse=True)[:MOST_LISTED]
    if not listed:
        return tag("p.q-faint", "Every place had the same fate in every run.")
    heads = tag("tr", tag("td"), (tag("th", arm, title=arm, scope="col") for arm in arms))
    lines = (
        tag("tr", tag("th", cells[c].name), (tag("td", f"{share:.0%}") for share in rows[c]))
        for c in listed
    )
    heading = "Where they differ most" if differing else "Where luck has most say"
    return joined(
        tag("h4", heading), tag("table.q-figures", heads, lines, style=f"--arms:{len(arms)}")
    )
