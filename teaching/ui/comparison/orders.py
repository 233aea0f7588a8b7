"""The orders that differed between two campaigns, and what came of one season's."""

from collections.abc import Sequence

from markupsafe import Markup

from teaching.engine.tree import IssuedOrder
from teaching.study.divergence import only_in
from teaching.study.two_campaigns import OrderDifference, TwoCampaigns
from teaching.ui.comparison.events import own_lines
from teaching.ui.comparison.spread import Spread
from teaching.ui.markup import action, button, folded, joined, tag
from teaching.ui.panels.phrases import capitalised, counted, without_actor

MOST_EVENTS = 5


def order_list(spread: Spread, pair: TwoCampaigns) -> Markup:
    if not pair.order_differences:
        return tag("p.q-empty", "No order differed in any season that both have played.")
    own = [each for each in pair.order_differences if each.by_player]
    seasons: dict[int, list[OrderDifference]] = {}
    for each in pair.order_differences:
        if not each.by_player:
            seasons.setdefault(each.season_number, []).append(each)
    links = [
        button(
            "q-choice",
            action("season", season),
            found[0].date,
            tag("small", f"{len(found)} {'people' if found[1:] else 'person'}"),
        )
        for season, found in seasons.items()
    ]
    lead = "The computer answers the position that it finds, so these follow from what went before."
    return joined(
        tag("h4", "The players’ own orders"),
        _rows(own, linked=True) or tag("p.q-faint", "No player gave an order differently."),
        [tag("h4", "The computer’s orders"), tag("p.q-faint", lead), links] if links else None,
    )


def one_season(spread: Spread, pair: TwoCampaigns, season: int) -> Markup:
    differences = [each for each in pair.order_differences if each.season_number == season]
    own = [each for each in differences if each.by_player]
    others = [each for each in differences if not each.by_player]
    nodes = [node for run in pair.runs if (node := run.played_in(season))]
    parts = []
    for side, node in enumerate(nodes if nodes[1:] else ()):
        found = only_in(node, nodes[1 - side])
        rest = found[MOST_EVENTS:]
        parts += [
            tag("h4", f"Only in the {spread.names[side].lower()}"),
            own_lines(spread, side, found[:MOST_EVENTS]) or tag("p.q-faint", "Nothing."),
            folded(counted(len(rest), "lesser event"), own_lines(spread, side, rest))
            if rest
            else None,
        ]
    return joined(
        tag("h3", spread.date_of(season)),
        _rows(own),
        parts,
        [tag("h4", "The computer’s orders that differed"), _rows(others)] if others else None,
    )


def _rows(differences: Sequence[OrderDifference], linked: bool = False) -> Markup:
    rows = [
        tag(
            "li",
            tag("header", tag("b", each.date) if linked else None, tag("b", each.name)),
            tag("div.q-both", map(_side, ("First", "Second"), each.unshared)),
            tag(
                "footer", button("q-link", action("season", each.season_number), "What came of it?")
            )
            if linked
            else None,
        )
        for each in differences
    ]
    return tag("ul.q-rows", rows) if rows else joined()


def _side(name: str, orders: Sequence[IssuedOrder]) -> Markup:
    told = [
        tag(
            "div",
            without_actor(order.text),
            tag("small", f"By the computer. {capitalised(order.reason)}")
            if order.author != "player"
            else None,
        )
        for order in orders
    ]
    return joined(tag("small", name), tag("div", told or tag("span.q-faint", "No such order")))
