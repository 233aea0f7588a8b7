"""The screen of results: a sentence first, then the measures, and one figure at a time."""

from collections.abc import Mapping

from markupsafe import Markup

from teaching.study.experiments import findings
from teaching.study.experiments.contrast import FEWEST_RUNS, amount
from teaching.study.experiments.experiment import Experiment
from teaching.ui.experiments import charts
from teaching.ui.experiments.falls import FallsMap, places_in_doubt
from teaching.ui.experiments.fields import card, menu, options
from teaching.ui.experiments.happenings import happenings
from teaching.ui.library.references import note_links
from teaching.ui.markup import action, button, joined, tag
from teaching.ui.page import box, pane, set_class

TIME, SPREAD, MAP, EVENTS = "time", "spread", "map", "events"
FIGURES = {TIME: "Year by year", SPREAD: "Run by run", MAP: "Map", EVENTS: "Recorded events"}


class Answer:
    """`experiment` must hold still while it is drawn."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.choices = {"measure": "territory", "figure": SPREAD if experiment.mine else TIME}
        self.choices |= {"step": "", "what": "fell", "layer": "0", "against": "0"}
        self._arms = experiment.arms
        self.falls: FallsMap | None = None
        self.measures, self.sentences = pane("q-measures"), pane("q-findings")
        self.tabs, self.figure = pane("q-tabs"), pane("q-figure")
        self._stage = box("q-stage", self.figure)
        caution = pane("q-caution", value=_caution(experiment))
        main = box("q-results", self.sentences, self.tabs, self._stage, caution)
        self.widget = box("q-answer", self.measures, main)
        self.draw(experiment)

    def choose(self, name: str, value: str) -> None:
        self.choices[name] = value
        if name == "measure" and self.choices["figure"] in (MAP, EVENTS):
            self.choices["figure"] = TIME
        self.draw(self.experiment)

    def draw(self, experiment: Experiment) -> None:
        baseline = self._arms[int(self.choices["against"])]
        self.experiment = experiment = experiment.against(baseline)
        measure, figure = self.choices["measure"], self.choices["figure"]
        cards = (
            card(action("view", "measure", name), name == measure, label, self._verdicts(name))
            for name, (label, _, _) in experiment.measures.items()
        )
        heading = tag("h4", f"In {experiment.date(experiment.turns)}")
        self.measures.value = tag("nav", heading, self._against(), cards, data_scroll="measures")
        self.sentences.value = self._sentences(measure)
        self.tabs.value = self._tabs(figure)
        self.figure.value = self._figure(measure, figure) if experiment.runs else joined()
        shows_map = figure == MAP and bool(experiment.runs)
        set_class(self._stage, "q-mapped", shows_map)
        if shows_map:
            self._shade()

    def _against(self) -> Markup | None:
        first, *others = self.experiment.arms
        if others[1:]:
            arms = {str(number): arm for number, arm in enumerate(self._arms)}
            return self._menu("against", "Each compared with", arms, self.choices["against"])
        return tag("small", f"Each compared with “{first}”") if others else None

    def _verdicts(self, measure: str) -> list[Markup]:
        experiment = self.experiment
        others, unit = experiment.arms[1:], experiment.measures[measure].unit
        lines = []
        for arm in others if experiment.runs >= FEWEST_RUNS else ():
            found = experiment.contrast(arm, measure)
            verdict = tag(
                "span", "too close to call" if found.higher or found.lower else "the same"
            )
            if found.is_clear:
                sign = "▲ +" if found.mean > 0 else "▼ −"
                verdict = tag("span.q-moved", f"{sign}{amount(abs(found.mean), unit)}")
            lines.append(tag("small.q-verdict", tag("span", arm), verdict))
        return lines

    def _sentences(self, measure: str) -> Markup:
        experiment = self.experiment
        if not experiment.runs:
            return tag("div", tag("p", findings.NO_RUNS))
        differences = findings.differences(experiment, measure)
        luck, mine = findings.luck(experiment, measure), findings.my_place(experiment, measure)
        verdict, colon, reason = findings.order_or_luck(experiment, measure).partition(":")
        untouched = findings.untouched(experiment)
        so_far = "" if experiment.is_complete else " · so far"
        return tag(
            "div",
            tag("h4", findings.subject(experiment, measure), so_far),
            tag("p", tag("b", verdict), colon, reason) if verdict else None,
            (tag("p", tag("b", claim), " ", basis) for claim, basis in differences or [(luck, "")]),
            tag("p.q-aside", untouched) if untouched else None,
            tag("p.q-aside", luck) if differences and not verdict else None,
            tag("p.q-aside", tag("span.q-yours", charts.MINE), f" {mine}") if mine else None,
            data_scroll="findings",
        )

    def _tabs(self, figure: str) -> Markup:
        tabs = (
            button(
                "q-tab",
                action("view", "figure", key),
                words,
                aria_pressed=str(key == figure).lower(),
            )
            for key, words in FIGURES.items()
            if key != EVENTS or self.experiment.description.record.events
        )
        experiment, menus = self.experiment, []
        if figure == SPREAD:
            menus = [self._menu("step", "Date", self._dates(), self._step())]
        elif figure == MAP:
            whats = {"fell": "Fell to a new master", "obeyed": f"Obeyed {experiment.realm_name}"}
            layers = {str(number): arm for number, arm in enumerate(experiment.arms)}
            layers |= {f"-{n}": f"Difference: {arm}" for n, arm in layers.items() if n != "0"}
            menus = [
                self._menu("what", "How often each place", whats, self.choices["what"]),
                self._menu("layer", "in", layers, self.choices["layer"]),
            ]
        return tag("nav", tabs, menus, aria_label="Figures")

    def _menu(self, name: str, label: str, choices: Mapping[str, str], chosen: object) -> Markup:
        return menu(label, action("view", name), options(choices, chosen))

    def _dates(self) -> dict[str, str]:
        """The steps worth a look. The likeliest comes last."""
        experiment, measure = self.experiment, self.choices["measure"]
        notes = {experiment.turns: "the end"}
        for step, whose in [
            *((point.step, "the record") for point in experiment.recorded(measure) if point.step),
            *(
                (point.step, "your result")
                for point in filter(None, [experiment.my_result(measure)])
            ),
        ]:
            notes[step] = ", ".join(filter(None, [notes.pop(step, ""), whose]))
        return {str(step): f"{experiment.date(step)} ({note})" for step, note in notes.items()}

    def _step(self) -> int:
        dates = list(self._dates())
        return int(self.choices["step"] if self.choices["step"] in dates else dates[-1])

    def _figure(self, measure: str, figure: str) -> Markup:
        experiment = self.experiment
        if figure == MAP:
            return tag("aside", places_in_doubt(experiment, self.choices["what"]), tabindex=0)
        if figure == EVENTS:
            return tag("aside", happenings(experiment), data_scroll=EVENTS, tabindex=0)
        points = [point for point in experiment.recorded(measure) if point.step]
        if figure == TIME:
            drawn, points = charts.fans(experiment, measure), points[-1:]
        else:
            step = self._step()
            drawn = charts.spread(experiment, measure, step)
            points = [point for point in points if point.step == step]
        placed = (tag("p", findings.record_place(experiment, measure, point)) for point in points)
        absent = findings.no_record(experiment, measure)
        return tag("figure", drawn, placed, tag("p.q-faint", absent) if absent else None)

    def _shade(self) -> None:
        if self.falls is None:
            self.falls = FallsMap(self.experiment)
            self._stage.children = (self.falls.plate.widget, self.figure)
        layer = int(self.choices["layer"])
        arm = self.experiment.arms[abs(layer)]
        self.falls.shade(self.experiment, self.choices["what"], arm, against_first=layer < 0)


def _caution(experiment: Experiment) -> Markup:
    notes = experiment.description.research.notes
    keys = dict.fromkeys(each.note for arm in experiment.readings.values() for each in arm)
    said = tag("p", " ".join(findings.cautions(experiment)))
    return joined(said, note_links(notes.get(key) for key in keys))
