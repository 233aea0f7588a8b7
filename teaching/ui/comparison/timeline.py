"""One timeline for both maps, with the record's events and maps, or the orders that differed."""

from collections import Counter

from markupsafe import Markup

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.study.matching import HAPPENED, NO_CHANCE, NOT_YET
from teaching.ui.comparison.spread import Spread
from teaching.ui.markup import Content, action, button, joined, tag

MOST_YEAR_LABELS, TALLEST_PILE = 12, 4


def across(seasons: range, season: float) -> float:
    """How far along the timeline a season is, in hundredths."""
    return round(100 * (season - seasons[0]) / max(1, len(seasons) - 1), 2)


def timeline(spread: Spread) -> Markup:
    rows = [_orders(spread)] if spread.pair else []
    rows += [_events(spread)] if spread.record.events else []
    rows += [_maps(spread)] if spread.record.maps and not spread.pair else []
    now, played = (across(spread.seasons, each) for each in (spread.season, spread.played_to))
    return tag("div", rows, years(spread.seasons), style=f"--now:{now}%;--played:{played}%")


def years(seasons: range, most: int = MOST_YEAR_LABELS) -> Markup:
    step = next((n for n in (1, 2, 5, 10) if len(seasons) <= n * most * TURNS_A_YEAR), 50)
    labels = (
        tag("span", season // TURNS_A_YEAR, style=f"left:{across(seasons, season)}%")
        for season in seasons
        if season % (step * TURNS_A_YEAR) == 0
    )
    return tag("div.q-years", labels)


def _row(kind: str, title: Content, marks: Content) -> Markup:
    return tag(f"div.q-track.{kind}", tag("small.q-key", title), tag("div.q-plot", marks))


def _events(spread: Spread) -> Markup:
    """The same events are in the list at the side, where the keyboard reaches them."""
    piles: Counter[int] = Counter()
    marks = []
    for event in spread.listed(spread.status):
        season = max(event.date.first, spread.seasons[0])
        if season >= spread.seasons[-1]:
            continue
        statuses = [each for each in spread.statuses(event) if each]
        happened = all(status in HAPPENED for status in statuses)
        no_miss = NOT_YET in statuses or all(status in NO_CHANCE for status in statuses)
        kind = "q-happened" if happened else "q-to-come" if no_miss else ""
        level = piles[season] % TALLEST_PILE
        piles[season] += 1
        marks.append(
            button(
                f"q-tick.{kind}",
                action("event", event.id),
                style=f"left:{across(spread.seasons, season + 0.5)}%;--level:{level}",
                title=f"{event.when}: {event.summary} ({', '.join(statuses)})",
                aria_current=("event", event.id) in spread.trail and "true",
                tabindex=-1,
            )
        )
    where = "in both " if spread.pair else "in mine "
    key = tag("span", tag("i.q-tick.q-happened"), where, tag("i.q-tick"), "not")
    return _row("q-of-events", [tag("span", "Recorded events"), key], marks)


def _maps(spread: Spread) -> Markup:
    marks = (
        button(
            "q-sheet-mark",
            action("date", shown.date.first),
            style=f"left:{across(spread.seasons, shown.date.first)}%",
            title=f"The record’s map of {shown.date.in_prose}",
            aria_label=f"The record’s map of {shown.date.in_prose}",
            aria_current=shown is spread.maps.shown and "true",
        )
        for shown in spread.record.maps
        if shown.date.first in spread.seasons
    )
    return _row("q-of-maps", "The record’s maps", marks)


def _orders(spread: Spread) -> Markup:
    differences = spread.pair.order_differences if spread.pair else []
    seasons = {each.season_number: each.date for each in differences if each.by_player}
    marks = (
        button(
            "q-sheet-mark",
            action("season", season),
            style=f"left:{across(spread.seasons, season + 0.5)}%",
            title=f"{date}: a player chose differently",
            tabindex=-1,
        )
        for season, date in seasons.items()
    )
    return _row("q-of-maps.q-of-orders", "Players differed", marks) if seasons else joined()
