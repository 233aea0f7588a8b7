"""The screen on which a question is chosen and set up."""

from markupsafe import Markup

from teaching.engine.calendar import TURNS_A_YEAR
from teaching.study.experiments.pace import roughly
from teaching.study.matching import in_words
from teaching.ui.experiments.decision import ByOrder
from teaching.ui.experiments.fields import card, field, menu, options
from teaching.ui.experiments.happenings import to_misses
from teaching.ui.experiments.question import RUNS, Question
from teaching.ui.experiments.variations import (
    USUAL_DOCTRINES,
    ByReading,
    debates,
    doctrines_of,
    either,
)
from teaching.ui.markup import action, button, joined, tag
from teaching.ui.panels.phrases import counted


def asking(question: Question) -> Markup:
    variation = question.variation
    form = tag(
        "div.q-form",
        tag("h2", variation.title),
        variation.form(question.realms[question.realm]),
        _method(question),
        data_scroll=f"form {variation.title}",
        tabindex=0,
    )
    return joined(
        tag("nav", _where(question), _questions(question), aria_label="Questions", data_scroll="q"),
        tag("main", form, _size(question)),
    )


def _method(question: Question) -> Markup | None:
    variation = question.variation
    if variation.arm_count < 2 or isinstance(variation, ByReading):
        return None
    return joined(
        tag("h4", "How it works"),
        tag(
            "p.q-faint",
            f"Each run is played {variation.arm_count} ways with the same dice, and every run has "
            "new dice. A difference that comes back run after run is not luck.",
        ),
    )


def _where(question: Question) -> Markup:
    groups: dict[str, dict[str, str]] = {}
    for key, opening in question.openings.items():
        groups.setdefault(opening.scenario.id, {})[key] = opening.label
    if isinstance(question.variation, ByOrder):
        fixed = tag("select", tag("option", "The turn of your order"), disabled=True)
        return tag("label.q-policy", tag("span", "Start from"), fixed)
    lists = (options(group, question.opening) for group in groups.values())
    return menu("Start from", "set opening", Markup("<hr>").join(map(joined, lists)))


def _questions(question: Question) -> Markup:
    variation, scenario = question.variation, question.scenario
    asked = (variation.name, *([variation.debate] if isinstance(variation, ByReading) else []))

    def offer(title: str, gloss: str, *words: str) -> Markup:
        return card(action("ask", *words), words == asked, title, gloss and tag("small", gloss))

    doctrines = list(doctrines_of(scenario.setting.ruleset))[:USUAL_DOCTRINES]
    readings = [offer(each, "", "reading", each) for each in debates(scenario.description)]
    return joined(
        tag("h4", "Choose a question"),
        offer("Was it my decision, or luck?", "Change one order in your own campaign.", "order")
        if question.can_question_orders
        else None,
        offer(f"Which pays: {either(doctrines)}?", "Compare ways of ruling.", "doctrine")
        if doctrines[1:]
        else None,
        offer("How much of it is luck?", "Change nothing but the dice.", "luck"),
        [tag("h4", "Historians’ debates"), readings] if readings else None,
        tag("h4", "Your own question"),
        offer("What if one number were different?", "Change any number in the rules.", "number"),
        tag("div.q-read", to_misses()) if scenario.description.record.events else None,
    )


def _spans(question: Question) -> dict[str, str]:
    calendar, left = question.variation.scenario.setting.calendar, question.turns_left
    spans = {*range(TURNS_A_YEAR, left, TURNS_A_YEAR), left, question.turns, question.turns_since}

    def told(turns: int) -> str:
        until = (
            "now" if turns == question.turns_since else calendar.date(question.state.turn + turns)
        )
        return f"{in_words(turns)}, until {until}"

    return {str(turns): told(turns) for turns in sorted(spans - {0})}


def _size(question: Question) -> Markup:
    campaigns = question.variation.arm_count * question.runs
    return tag(
        "footer",
        field("realm", "Realm to watch", question.realms, question.realm),
        field("turns", "How long", _spans(question), question.turns),
        field("runs", "Runs of each", {str(runs): f"{runs:,}" for runs in RUNS}, question.runs),
        tag(
            "div.q-go",
            tag("small", counted(campaigns, "campaign"), ": ", tag("b", roughly(question.seconds))),
            button("q-primary", "run", "Run the experiment"),
        ),
    )
