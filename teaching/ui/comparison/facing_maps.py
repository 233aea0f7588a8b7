"""Two maps that move together, each under a heading that names its date."""

from collections.abc import Callable
from math import dist

import ipywidgets
from markupsafe import Markup

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.storage.record import RecordedEvent
from teaching.study.comparison import Run
from teaching.study.matching import in_words
from teaching.ui.atlas import allegiance, lettering
from teaching.ui.atlas.plate import Plate
from teaching.ui.atlas.survey import WIDTH, Survey
from teaching.ui.atlas.tints import STRIPES, Tint, legend, paint
from teaching.ui.comparison.holdings import ALIKE, Holdings
from teaching.ui.comparison.spread import DIFFERENCES, Spread
from teaching.ui.markup import action, button, joined, tag
from teaching.ui.page import box, close_all, pane, script, set_class, static

# In pixels: about the size of each map on a laptop, and the most that a cell is wide at first.
ROOM, OPENING_CELL = (410, 380), 24
# In typical cells.
NEARBY = 5
SAMPLE = "#b9a98a"


class FacingMaps:
    def __init__(self, spread: Spread, on_click: Callable[[str], None]) -> None:
        atlas, desk = spread.description.atlas, spread.desks[0]
        self.survey = survey = Survey(atlas.cells["features"], atlas.proj4, atlas.bounds)
        self.plates = [Plate(survey, atlas, ROOM) for _ in range(2)]
        self.headings = [pane("q-heading") for _ in self.plates]
        self.legend = pane("q-legend")
        lines = allegiance.border_lines(survey)
        names = joined(
            lettering.place_names(survey, desk.game.view_of(desk.game.tree.nodes[0])),
            lettering.natural_names(survey, atlas.backdrop["features"]),
        )
        scene_of_action = _scene_of_action(spread, survey)
        for plate in self.plates:
            plate.lines.value, plate.places.value = lines, names
            plate.on_click(on_click)
            if scene_of_action:
                plate.open_around(scene_of_action, OPENING_CELL)
        left, right = (plate.map for plate in self.plates)
        # Linked in the browser, so that a busy kernel cannot send one map an outdated position.
        self._links = [
            ipywidgets.jslink((left, each), (right, each)) for each in ("center", "zoom")
        ]
        halves = zip(self.headings, self.plates, strict=True)
        self.widget = box(
            "q-facing",
            *(box("q-half", heading, plate.widget) for heading, plate in halves),
            pane("q-unseen", value=script(static("facing.js"))),
        )
        set_class(self.widget, "q-with-record", not spread.pair)
        self._drawn: tuple[int, str] | None = None

    def close(self) -> None:
        for link in self._links:
            close_all(link)

    def bring_into_view(self, cells: list[str]) -> None:
        if cells:
            self.plates[0].bring_into_view(*cells)

    def draw(self, spread: Spread) -> None:
        if self._drawn != (spread.season, spread.lens):
            self._drawn = spread.season, spread.lens
            self._colour(spread)
        chosen = tag("path.q-chosen", d=self.survey.outline(set(spread.marked)))
        for plate in self.plates:
            plate.plans.value = self._drawing(chosen)
        if not spread.pair:
            self.plates[1].marks.value = self._pins(spread)

    def _drawing(self, path: Markup) -> Markup:
        return tag("svg", path, viewBox=f"0 0 {WIDTH} {self.survey.height}")

    def _colour(self, spread: Spread) -> None:
        holdings, neighbours = Holdings(spread), spread.description.atlas.board.neighbours
        headings = [_campaign_heading(spread, *each) for each in enumerate(spread.runs)]
        headings += [] if spread.pair else [_record_heading(spread)]
        for plate, heading, side, words in zip(
            self.plates, self.headings, holdings.sides, headings, strict=True
        ):
            paint(plate, tints := holdings.tints(side))
            realms = {cell: (held.holder, held.master) for cell, held in side.cells.items()}
            plate.frontiers.apply(allegiance.frontiers_of(self.survey, realms))
            named = {cell: held.holder for cell, held in side.cells.items() if tints[cell].colour}
            plate.realms.value = lettering.holder_names(self.survey, neighbours, named, side.names)
            heading.value = words
        self.legend.value = _legend(spread, holdings)

    def _pins(self, spread: Spread) -> Markup:
        """The recorded events of the last year, one to a cell."""
        lately = range(spread.season - TURNS_A_YEAR, spread.season)
        here: dict[str, list[RecordedEvent]] = {}
        for event in spread.listed(spread.status):
            if event.date.first < lately.stop and event.latest.last >= lately.start:
                here.setdefault(event.cell, []).append(event)
        return joined(
            tag(
                "div.q-event.q-pin",
                button(
                    "q-plainest",
                    action("look", "cell", cell) if events[1:] else action("event", events[0].id),
                    title="\n".join(f"{event.when}: {event.summary}" for event in events),
                    tabindex=-1,
                ),
                style=self.survey.position(self.survey.towns[cell]),
                data_rank=lettering.ARMY,
            )
            for cell, events in here.items()
        )


def _scene_of_action(spread: Spread, survey: Survey) -> list[str]:
    """Where the players and those whom they ordered have been, and what changed hands nearby.

    With nobody played, it is where the scenario's first role has been.
    """
    trodden, contested = set(), set()
    for run in spread.runs:
        featured = {role.id for role in spread.description.roles[:1] if not run.players}
        for node in run.line:
            acting = featured | {order.actor for order in node.orders if order.author == "player"}
            people = node.state.tables["character"].values()
            trodden |= {person.cell for person in people if person.played or person.id in acting}
        opening, last = (run.line[end].state.tables["cell"] for end in (0, -1))
        for key, cell in last.items():
            holders = {cell.allegiance, opening[key].allegiance}
            if len(holders) > 1 and holders & {*run.realms}:
                contested.add(key)
    reach, towns = NEARBY * survey.typical_cell, survey.towns
    near = {c for c in contested if any(dist(towns[c], towns[t]) < reach for t in trodden)}
    return sorted(trodden | near)


def _heading(title: str, date: str, *remark: Markup | str | None) -> Markup:
    return joined(tag("h3", title, tag("b", date)), tag("small", *remark))


def _campaign_heading(spread: Spread, side: int, run: Run) -> Markup:
    node = run.at(spread.season)
    who = " and ".join(person.name for person in run.players)
    remark = f"Played as {who}" if who else "Played by the computer"
    remark += f", seed {run.seed}, turn {node.turn}."
    if spread.season > run.last_season:
        remark = "This is as far as it has been played."
    return _heading(spread.names[side], str(run.calendar.date(node.turn)), remark)


def _record_heading(spread: Spread) -> Markup:
    if not (shown := spread.maps.shown):
        return _heading("The record", "No map", "It has events, but no map of who held what.")
    run = spread.runs[0]
    gap = shown.date.first - run.calendar.season_number(run.at(spread.season).turn)
    apart = f"{in_words(gap).capitalize()} {'later' if gap > 0 else 'earlier'} than mine. "
    reachable = gap and shown.date.first in range(spread.seasons[0], run.last_season + 1)
    return _heading(
        "The record’s map",
        str(shown.date),
        tag("span.q-gap", apart) if gap else "The same moment as mine. ",
        joined(button("q-link", action("date", shown.date.first), "Match the dates"), " · ")
        if reachable
        else None,
        button("q-link", "map", "Sources"),
    )


def _legend(spread: Spread, holdings: Holdings) -> Markup:
    opening = spread.runs[0].line[0].state.tables["polity"]
    mine = [opening[key] for key in spread.realms[:2] if key in opening]
    keys = [allegiance.tint_of(f"{realm.name} (mine)", holdings.look(realm.id)) for realm in mine]
    if spread.lens == DIFFERENCES:
        keys = [
            ALIKE._replace(label="The same in both"),
            Tint("Differs, in its holder’s colour", "#c0763c"),
        ]
    keys.append(Tint("Vassal, striped in its overlord’s colour", "#dddddd", STRIPES, "#555555"))
    if spread.pair:
        return legend("", keys)
    keys += [Tint("Doubtful in the record", SAMPLE, doubtful=True)] if spread.maps.shown else []
    return legend("", keys, symbols=[(tag("span.q-pin"), "Event of the past year")])
