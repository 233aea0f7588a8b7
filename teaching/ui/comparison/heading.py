"""The head of the screen: what is compared, and where the two first part."""

from markupsafe import Markup

from teaching.study import divergence
from teaching.study.against_record import AgainstRecord
from teaching.study.comparison import NO_SCORE
from teaching.study.divergence import Divergence
from teaching.study.two_campaigns import TwoCampaigns
from teaching.ui.comparison.spread import LENSES, Spread
from teaching.ui.markup import action, button, joined, tag
from teaching.ui.page import view_buttons

SAME_LUCK = (
    "The seed and the rules are the same, so the dice fall alike wherever the orders are alike. "
    "What differs follows from the orders."
)


def masthead(spread: Spread, can_go_back: bool) -> Markup:
    chapter, pair = spread.description.chapter, spread.pair
    subject = chapter.title if chapter else spread.description.title
    remark = _conditions(pair) if pair else NO_SCORE
    if pair and can_go_back:
        remark = joined("The first is the one that you are playing. ", remark)
    return joined(
        button("q-primary", "back", "← Back to the game") if can_go_back else None,
        tag(
            "div.q-date",
            tag("h2", "Two campaigns compared" if pair else "My campaign and the record"),
            tag("small", subject),
        ),
        tag("div.q-role", tag("p", remark)),
        tag(
            "div.q-shortcuts",
            button("q-plain", "report", "Write a report"),
            button("q-plain", "export", "Export tables and pictures"),
        ),
    )


def _conditions(pair: TwoCampaigns) -> Markup:
    if not (caveats := pair.caveats):
        return joined(SAME_LUCK)
    more = f" And {len(caveats) - 1} more." if caveats[1:] else ""
    return joined(
        tag("b", "More than the orders differs. "),
        f"{caveats[0]}.{more} ",
        button("q-link", "conditions", "What this means"),
    )


def conditions(pair: TwoCampaigns) -> Markup:
    return joined(
        tag("h3", "More than the orders differs"),
        tag("ul.q-listing", (tag("li", f"{each}.") for each in pair.caveats)),
        tag(
            "p",
            "Any of these could explain a difference between the two. To see what one decision "
            "did, branch a single campaign, play that season another way, and compare the two.",
        ),
    )


def divergences(spread: Spread) -> Markup:
    study = spread.study
    return _from_record(spread, study) if isinstance(study, AgainstRecord) else _of_two(study)


def _from_record(spread: Spread, study: AgainstRecord) -> Markup:
    realms, world = spread.runs[0].line[0].state.tables["polity"], study.divergence()
    own = [(realms[key].name, study.divergence(key)) for key in spread.realms[:1]]
    if world is None:
        return _nothing(
            "No real divergence so far",
            "No attested event that the rules could produce has yet gone otherwise. "
            "Deaths are left out, since the dice decide most of them.",
        )
    found = [(f"for {name}", outcome) for name, outcome in own]
    if any(outcome is world for _, outcome in found):
        found = [(f"{found[0][0]}, and in the whole world", world)]
    else:
        found.append(("in the whole world", world))
    return joined(
        _card(
            f"First divergence {where}",
            divergence.from_the_record(outcome),
            action("event", outcome.event.id),
        )
        if outcome
        else _nothing(f"No divergence {where} so far", "Its own events are on course.")
        for where, outcome in found
    )


def _of_two(pair: TwoCampaigns) -> Markup:
    if not (first := divergence.between(pair)):
        return _nothing("No divergence", "In every season that both have played, they are alike.")
    chosen = next((each for each in pair.order_differences if each.by_player), None)
    found = {"First divergence": first}
    if chosen and (own := divergence.of_orders(chosen)) == first:
        found = {"First divergence: a player’s order": first}
    elif chosen:
        found = {"First order that a player gave differently": own, **found}
    return joined(_card(t, each, action("season", each.season_number)) for t, each in found.items())


def _card(title: str, found: Divergence, does: str) -> Markup:
    sides = [("First", found.first), ("Second", found.second)]
    if found.event:
        sides = [("Record", found.second), ("Mine", found.first)]
    return button(
        "q-parting",
        does,
        tag("small", tag("b", title), f" · {found.date} ", tag("u", "why?")),
        (tag("span", tag("i", name), words) for name, words in sides),
        title="\n".join(f"{name}: {words}" for name, words in sides),
    )


def _nothing(title: str, remark: str) -> Markup:
    return tag("div.q-parting", tag("small", tag("b", title)), tag("p", remark))


def lens_buttons(spread: Spread) -> Markup:
    lenses = LENSES if spread.pair or spread.record.maps else LENSES[:1]
    return tag(
        "div",
        (switch("q-lens", action("lens", name), name == spread.lens, name) for name in lenses),
        button("q-lens.q-apart", "in-words", "In words"),
        view_buttons("q-lens"),
        role="group",
        aria_label="What the maps show",
    )


def switch(classes: str, does: str, is_on: bool, *words: Markup | str | None) -> Markup:
    return button(classes, does, *words, aria_pressed=str(is_on).lower())
