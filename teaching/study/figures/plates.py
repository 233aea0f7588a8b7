"""The maps and charts of one campaign, each with its caption."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from matplotlib.figure import Figure

from teaching.engine.state import Landmark, State
from teaching.engine.stats import Stat
from teaching.study import control
from teaching.study.comparison import Run
from teaching.study.figures.charts import Panel, chart
from teaching.study.figures.ground import Ground, Point
from teaching.study.figures.maps import Realm, Series, control_map, difference_map
from teaching.study.figures.sheet import ASPECT
from teaching.study.portrait import Portrait

LOYALTY, TOWN = "loyalty", "Settlement"
MOST_PEOPLE, PEOPLE_A_ROW = 8, 4


class Plate(NamedTuple):
    """`name` is its file's, without the suffix."""

    name: str
    caption: str
    figure: Figure


def maps(portrait: Portrait) -> Iterator[Plate]:
    run, series = portrait.run, _series(portrait)
    opened, ended = (run.calendar.date(turn) for turn in (0, run.last_turn))
    opening, last = (control.controls_in(run.line[turn].state) for turn in (0, -1))
    yield Plate(
        "map-opening",
        f"The opening, in {opened}.",
        control_map(series, opening, f"The opening\n{opened}"),
    )
    if run.last_turn:
        yield Plate(
            "map-last-turn",
            f"This campaign in {ended}. It shows what the rules produced, not what happened.",
            control_map(series, last, f"This campaign\n{ended}"),
        )
    if (beside := portrait.beside_record) and (shown := beside.shown):
        # Drawn under the record's own names, though a comparison counts some realms as one.
        record = portrait.record
        named = control.recorded_controls(replace(record, powers={}), shown)
        mine = record.counted_as(portrait.realm)
        heirs = [realm for realm in record.powers if record.counted_as(realm) == mine]
        recorded = series._replace(
            realms={key: Realm(each.name, each.colour) for key, each in record.powers.items()},
            mine=max(heirs, key=lambda realm: len(control.sphere(named, realm)), default=""),
        )
        yield Plate(
            "map-record",
            f"The record's map of {shown.date.in_prose}. {shown.summary}",
            control_map(recorded, named, f"The record\n{shown.date}"),
        )
        title = f"{ended}\nagainst the record\nof {shown.date.in_prose}"
        yield Plate(
            "map-difference",
            f"Where they differ. {beside.caption} The frontiers are this campaign's.",
            difference_map(series, beside.differences, last, title),
        )
    if portrait.pair:
        pair, other = portrait.pair.maps(), portrait.pair.runs[1]
        date = other.calendar.date(other.last_turn)
        yield Plate(
            "map-other",
            f"The other campaign, in {date}.",
            control_map(series._replace(realms=_realms(other)), pair.second, f"The other\n{date}"),
        )
        yield Plate(
            "map-other-difference",
            f"Where the two campaigns differ. {pair.caption} The frontiers are the first's.",
            difference_map(series, pair.differences, last, "This campaign against the other"),
        )


def _realms(run: Run) -> dict[str, Realm]:
    realms = (realm for node in run.line for realm in node.state.tables["polity"].values())
    return {realm.id: Realm(realm.name, realm.colour) for realm in realms}


def _series(portrait: Portrait) -> Series:
    ground = Ground(portrait.description.atlas)
    frame = ground.frame(_theatre(portrait) - ground.waters, ASPECT)
    return Series(ground, frame, _realms(portrait.run), portrait.realm, _towns(portrait, ground))


def _theatre(portrait: Portrait) -> set[str]:
    """The realm's lands in every map, and where its people went. With no player, everywhere."""
    if not portrait.run.players:
        return set()
    cells = {p.cell for node in portrait.run.line for p in portrait.people(node.state)}
    for run in portrait.runs:
        cells |= portrait.territory(run.line[0].state) | portrait.territory(run.line[-1].state)
    if portrait.beside_record:
        cells |= portrait.recorded_territory(portrait.beside_record.second)
    return cells


def _towns(portrait: Portrait, ground: Ground) -> list[tuple[str, Point]]:
    """Those most often in the record first, then the richest. Any landmarks are the towns."""
    tables, sites = portrait.run.line[0].state.tables, ground.atlas.landmarks
    events = Counter(event.cell for event in portrait.record.events)
    cells = sorted(tables["cell"].values(), key=lambda c: (-events[c.id], -c.tax))
    if not sites:
        return [(cell.name, ground.town(cell.id)) for cell in cells if cell.tax]

    def towns_first(landmarks: Iterable[Landmark]) -> list[Landmark]:
        return sorted(landmarks, key=lambda site: site.stats.get("type") != TOWN)

    chief = {site.cell: site for site in reversed(towns_first(tables["landmark"].values()))}
    towns = towns_first(chief[cell.id] for cell in cells if cell.id in chief)
    return [(site.name, ground.point(*sites[site.id])) for site in towns if site.id in sites]


def charts(portrait: Portrait) -> Iterator[Plate]:
    """None until a turn has been played."""
    runs, stats = portrait.runs, portrait.run.line[-1].edition.stats
    first = min(run.calendar.season_number(0) for run in runs)
    seasons = range(first, max(run.calendar.season_number(run.last_turn) for run in runs) + 1)
    if len(seasons) < 2:
        return
    yield _territory(portrait, seasons)
    if gauges := [s for s in stats if s.kind == "world" and s.meaning and _has_levels(s)]:
        panels = [_panel(portrait, stat, "world", stat.label) for stat in gauges]
        caption = " ".join(f"{stat.label}: {stat.meaning}" for stat in gauges)
        yield Plate("chart-world", caption, chart(panels, seasons, min(2, len(panels)), 1.15))
    for stat in stats:
        if (stat.kind, stat.name) == ("character", LOYALTY) and _has_levels(stat):
            yield from _loyalty(portrait, stat, seasons)


def _has_levels(stat: Stat) -> bool:
    return stat.ordered or type(stat.default) is int


def _lines(portrait: Portrait, read: Callable[[State], int | None]) -> list[dict[int, int]]:
    return [
        {
            run.calendar.season_number(node.turn): value
            for node in run.line
            if (value := read(node.state)) is not None
        }
        for run in portrait.runs
    ]


def _panel(portrait: Portrait, stat: Stat, subject: str, title: str) -> Panel:
    def level(state: State) -> int | None:
        entity = state.tables[stat.kind].get(subject)
        value = entity and entity.stats.get(stat.name)
        if stat.ordered:
            return stat.values.index(value) if value in stat.values else None
        return value if isinstance(value, int) else None

    return Panel(title, _lines(portrait, level), stat.values, stat.span)


def _territory(portrait: Portrait, seasons: range) -> Plate:
    beside, points = portrait.beside_record, []
    for each in portrait.record.maps:
        if each.date.first in seasons or (beside and each == beside.shown):
            controls = control.recorded_controls(portrait.record, each)
            held = portrait.recorded_territory(controls)
            points.append((each.date.first, sum(not controls[c].doubtful for c in held), len(held)))
    dates = [seasons[0], seasons[-1], *(season for season, _, _ in points)]
    title = f"Places under {portrait.realm_name}"
    lines = _lines(portrait, lambda state: len(portrait.territory(state)))
    caption = "Territory, in places of the game's map, with those of vassals and tributaries."
    if points:
        caption += " Each diamond is one of the record's maps."
    if any(least < most for _, least, most in points):
        caption += " The stroke below it covers the places that are doubtful."
    panel = Panel(title, lines, recorded=points)
    return Plate(
        "chart-territory", caption, chart([panel], range(min(dates), max(dates) + 1), 1, 1.45)
    )


def _loyalty(portrait: Portrait, stat: Stat, seasons: range) -> Iterator[Plate]:
    """A ruler has no lord to be loyal to, and is left out."""
    line = portrait.run.line
    names = {p.id: p.name for node in line for p in portrait.people(node.state) if p.liege}

    def movement(panel: Panel) -> tuple[int, int]:
        moves = (abs(b - a) for each in panel.lines for a, b in pairwise(each.values()))
        return -sum(moves), -len(panel.lines[0])

    panels = sorted((_panel(portrait, stat, *person) for person in names.items()), key=movement)
    if panels := panels[:MOST_PEOPLE]:
        whose = "my people" if portrait.run.players else f"the people of {portrait.realm_name}"
        some = f": the {len(panels)} of {len(names)} who moved most" * (len(panels) < len(names))
        caption = f"The loyalty of {whose}{some}. A line ends early if its person died or left."
        yield Plate(
            "chart-loyalty", caption, chart(panels, seasons, min(PEOPLE_A_ROW, len(panels)), 0.8)
        )
