"""The ways in which a question's arms can differ: not at all, by doctrine, number or reading."""

from collections.abc import Iterator
from inspect import getdoc
from typing import Any, ClassVar

from markupsafe import Markup

from teaching.campaign.campaign import Campaign
from teaching.campaign.display import brief
from teaching.campaign.scenario import Scenario
from teaching.engine.command import EVERYONE
from teaching.engine.errors import BadValue
from teaching.engine.names import choose
from teaching.engine.parameters import UNITS, Parameter
from teaching.engine.ruleset import Ruleset
from teaching.storage.description import Description, Reading
from teaching.study.comparison import studied
from teaching.ui.experiments.fields import card, field, menu, options
from teaching.ui.library import leaves
from teaching.ui.markup import action, joined, tag
from teaching.ui.panels.phrases import capitalised, figures, rule_note

Arms = dict[str, dict[str, Any]]
# How a doctrine's description begins if it is only an older name for another.
ALIAS = "Another name for"
USUAL_DOCTRINES = 3
ORIGINS = {
    "scenario": "It belongs to the scenario's own rules.",
    "house": "It is a house number, chosen for the game. No source gives it.",
}


class Variation:
    """By itself it varies nothing, and so shows what luck alone does."""

    name: ClassVar[str] = "luck"

    def __init__(self, start: Scenario | Campaign) -> None:
        self.start = start
        self.scenario = start.scenario if isinstance(start, Campaign) else start
        self.description: Description = studied(self.scenario.description)
        self.usual = "As it is now" if isinstance(start, Campaign) else "Usual rules"

    @property
    def arm_count(self) -> int:
        return len(self.arms(""))

    @property
    def title(self) -> str:
        return "How much of it is luck?"

    def arms(self, realm: str) -> Arms:
        """For the realm of this id."""
        return {self.usual: {}}

    def set(self, name: str, value: str) -> None:
        """A field of the form has changed. One of a form that has gone is ignored."""

    def follow(self, earlier: "Variation") -> None:
        """Keep what was chosen for another opening of the same scenario."""

    def form(self, realm: str) -> Markup:
        return tag(
            "p.q-told",
            "The computer plays the same years again and again. Nothing changes but the dice. "
            "You will see how far apart the runs end, and whether what really happened is among "
            "them.",
        )


def doctrines_of(ruleset: Ruleset) -> dict[str, str]:
    """Each distinct doctrine, with the first paragraph of its description."""
    found: dict[str, str] = {}
    for name, doctrine in ruleset.doctrines.items():
        gloss = (getdoc(doctrine) or "").partition("\n\n")[0]
        if not gloss.startswith(ALIAS) and all(ruleset.doctrines[n] is not doctrine for n in found):
            found[name] = gloss
    return found


def either(names: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


class ByDoctrine(Variation):
    name = "doctrine"

    def __init__(self, start: Scenario | Campaign) -> None:
        super().__init__(start)
        self.known = doctrines_of(self.scenario.setting.ruleset)
        self.chosen = list(self.known)[:USUAL_DOCTRINES]
        self.for_everyone = False
        self.rivals = {r.id: r.title for each in debates(self.description).values() for r in each}
        self.reading = ""

    @property
    def title(self) -> str:
        names = either(self.chosen)
        return f"Which pays: {names}?" if self.chosen[1:] else f"Where does “{names}” lead?"

    def arms(self, realm: str) -> Arms:
        def followed(name: str) -> dict[str, str]:
            if not self.for_everyone:
                return {realm: name}
            own = self.start.game.doctrines if isinstance(self.start, Campaign) else ()
            return dict.fromkeys([EVERYONE, *own], name)

        rules = {"reading": self.reading} if self.reading else {}
        return {capitalised(name): {"doctrines": followed(name), **rules} for name in self.chosen}

    def set(self, name: str, value: str) -> None:
        if name == "followers":
            self.for_everyone = value == EVERYONE
        elif name == "reading":
            self.reading = value if value in self.rivals else ""
        elif name == "doctrine":
            chosen = [n for n in self.known if (n in self.chosen) != (n == value)]
            if not chosen:
                raise BadValue("Keep at least one doctrine.")
            self.chosen = chosen

    def follow(self, earlier: Variation) -> None:
        if isinstance(earlier, ByDoctrine):
            self.chosen, self.for_everyone = earlier.chosen, earlier.for_everyone
            self.set("reading", earlier.reading)

    def form(self, realm: str) -> Markup:
        cards = (
            card(action("set", "doctrine", n), n in self.chosen, capitalised(n), tag("small", said))
            for n, said in self.known.items()
        )
        followers = {"one": f"{realm} alone", EVERYONE: "Every realm"}
        rules = {"": self.usual, **self.rivals}
        return joined(
            tag("p.q-told", "A doctrine is the way in which the computer plays a realm."),
            tag("h4", "Tick those to compare"),
            tag("div.q-ticks", cards),
            tag(
                "div.q-terms",
                field("followers", "Who follows it", followers, self.for_everyone and EVERYONE),
                field("reading", "Under which reading", rules, self.reading)
                if self.rivals
                else None,
            ),
        )


def debates(description: Description) -> dict[str, list[Reading]]:
    """A campaign that is played under a reading cannot take up another side of that debate."""
    settled = [each.debate for each in description.readings if each.id == description.reading]
    found: dict[str, list[Reading]] = {}
    for reading in description.readings:
        if reading.debate not in settled:
            found.setdefault(reading.debate, []).append(reading)
    return found


class ByReading(Variation):
    name = "reading"

    def __init__(self, start: Scenario | Campaign, debate: str = "") -> None:
        super().__init__(start)
        self.known = debates(self.description)
        self.debate = choose(debate or next(iter(self.known)), self.known, "debate")

    @property
    def title(self) -> str:
        return self.debate

    def arms(self, realm: str) -> Arms:
        rivals = {each.title: {"reading": each.id} for each in self.known[self.debate]}
        return {self.usual: {}, **rivals}

    def form(self, realm: str) -> Markup:
        readings, notes = self.known[self.debate], self.description.research.notes
        return joined(
            tag(
                "p.q-told",
                "Historians disagree, and the rules have to take a side. A reading changes some "
                "numbers to take another. The runs show what follows from each, not which is true. "
                "To compare ways of ruling under one reading, choose “Which pays”.",
            ),
            tag(
                "div.q-sides",
                tag("section", tag("h3", self.usual), tag("p", readings[0].default)),
                (self._side(reading) for reading in readings),
            ),
            (
                tag("div.q-essay", leaves.note(self.description, key))
                for key in dict.fromkeys(reading.note for reading in readings)
                if key in notes
            ),
        )

    def _side(self, reading: Reading) -> Markup:
        table = self.scenario.setting.parameters.table
        changes = (
            tag("li", f"{table[name].meaning}: ", tag("b", f"{table[name].value:,} → {value:,}"))
            for name, value in reading.parameters.items()
        )
        numbers = tag("details", tag("summary", "The numbers that change"), tag("ul", changes))
        return tag("section", tag("h3", reading.title), tag("p", reading.summary), numbers)


class ByNumber(Variation):
    name = "number"
    arm_count = 2

    def __init__(self, start: Scenario | Campaign) -> None:
        super().__init__(start)
        self.known = self.scenario.setting.parameters
        debated = (name for each in self.description.readings for name in each.parameters)
        self.set("parameter", next(debated, next(iter(self.known.table))))

    def _span(self) -> tuple[int, int]:
        """That of its unit, within the other end of a roll."""
        name, table = self.parameter.name, self.known.table
        least, most = UNITS[self.parameter.unit]
        if name.endswith("_min") and (upper := table.get(f"{name[:-4]}_max")):
            most = upper.value
        if name.endswith("_max") and (lower := table.get(f"{name[:-4]}_min")):
            least = lower.value
        return least, most

    @property
    def title(self) -> str:
        return "What if one number were different?"

    def arms(self, realm: str) -> Arms:
        name, usual = self.parameter[:2]
        if (value := self._value()) == usual:
            raise BadValue(f"The number is {usual:,} already. Type another to compare it with.")
        changed = {"parameters": {name: value}}
        return {f"The number at {usual:,}": {}, f"The number at {value:,}": changed}

    def set(self, name: str, value: str) -> None:
        if name == "parameter":
            self.parameter = self.known.table[choose(value, self.known.table, "parameter")]
            (least, most), usual = self._span(), self.parameter.value
            tries = (usual + 1,) if self.parameter.unit == "year" else (2 * usual, usual // 2, 1)
            others = (n for n in (*tries, most, least) if least <= n <= most and n != usual)
            self.typed = str(next(others, usual))
        elif name == "value":
            # Kept though it be faulty, so that running cannot pass over it for the one before.
            self.typed = value
            self._value()

    def _value(self) -> int:
        digits, (least, most) = self.typed.strip().replace(",", ""), self._span()
        if not (digits.isdecimal() and len(digits) < 10 and least <= int(digits) <= most):
            raise BadValue(
                f"Type a whole number from {least:,} to {most:,}, not {brief(self.typed)}."
            )
        return int(digits)

    def follow(self, earlier: Variation) -> None:
        if isinstance(earlier, ByNumber) and earlier.parameter.name in self.known.table:
            self.set("parameter", earlier.parameter.name)
            self.typed = earlier.typed

    def _by_rule(self) -> Iterator[Markup]:
        rules = self.scenario.setting.edition.rules
        groups: dict[str, list[Parameter]] = {}
        for each in self.known.table.values():
            heading = rules[each.rule].title if each.rule in rules else each.rule
            groups.setdefault(heading, []).append(each)
        for heading, group in sorted(groups.items()):
            meanings = {each.name: each.meaning or each.name for each in group}
            yield tag("optgroup", options(meanings, self.parameter.name), label=heading)

    def form(self, realm: str) -> Markup:
        name, usual, unit, origin, rule_id, meaning = self.parameter
        least, most = self._span()
        rule = self.scenario.setting.edition.rules.get(rule_id)
        facts = {
            "Meaning": meaning,
            "Name": name,
            "Usual value": f"{usual:,}",
            "Unit and range": f"{unit}, from {least:,} to {most:,}",
            "Origin": ORIGINS[origin],
        }
        box = tag("input", value=self.typed, inputmode="numeric", data_choose="set value")
        return joined(
            menu("The number, listed under its rule", "set parameter", self._by_rule()),
            figures(facts.items()),
            tag("label.q-policy.q-short", tag("span", f"Compare {usual:,} with"), box),
            [tag("h4", "Its rule"), rule_note(rule_id, rule)] if rule else None,
        )
