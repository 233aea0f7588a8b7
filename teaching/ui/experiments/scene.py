"""The experiment screen: a question, its progress, and its answer."""

from pathlib import Path
from time import monotonic

from markupsafe import Markup

from teaching.campaign.campaign import Campaign
from teaching.engine.errors import QuriltaiError, UnknownName
from teaching.storage.description import Description
from teaching.study.experiments import findings
from teaching.study.experiments.experiment import MOST_RUNS, Experiment
from teaching.ui.experiments.answer import Answer
from teaching.ui.experiments.asking import asking
from teaching.ui.experiments.background import Background
from teaching.ui.experiments.question import Question
from teaching.ui.library import leaves
from teaching.ui.library.scene import SECTIONS
from teaching.ui.markup import button, joined, stylesheet, tag
from teaching.ui.page import Page, box, close_all, pane, set_class, static

# Redrawing the results more often than this would make them hard to read, and to click on.
SECONDS_BETWEEN_DRAWINGS, SECONDS_BETWEEN_COUNTS = 4, 0.25


class ExperimentScene:
    """Given an `experiment` that was planned in code, it shows only that one's results."""

    def __init__(
        self,
        page: Page,
        campaign: Campaign | None = None,
        can_go_back: bool = False,
        *,
        experiment: Experiment | None = None,
    ) -> None:
        self._page, self._can_go_back = page, can_go_back
        self.question = None if experiment else Question(campaign)
        self.experiment: Experiment | None = None
        self.answer: Answer | None = None
        self.background: Background | None = None
        self._title, self._is_asking, self._is_closed = "Experiment", experiment is None, False
        self._drawn = self._counted = 0.0
        # The progress has a pane of its own, so that Cancel is not rewritten under the pointer.
        self.heading, self.progress = pane("q-topic"), pane("q-advance")
        self.controls, self.form, self.note = pane("q-doings"), pane("q-asking"), pane("q-opened")
        self._body = box("q-bench", self.form, self.note)
        self.widget = box(
            "q-experiment",
            pane("q-unseen", value=stylesheet(static("experiments.css"))),
            box("q-crown", self.heading, self.progress, self.controls),
            self._body,
        )
        if experiment:
            self._take_up(experiment)
        self._draw()

    def close(self) -> None:
        self._is_closed = True
        self._stop()
        close_all(self.widget)

    @property
    def is_running(self) -> bool:
        return bool(self.background and self.background.is_running)

    def hear(self, *words: str) -> None:
        question, experiment, answer = self.question, self.experiment, self.answer
        match words:
            case ("read", *leaf):
                text = self._leaf(*leaf)
                set_class(self._body, "q-reading-note", True)
                self.note.value = text
                return
            case ("close-note",):
                pass
            case ("ask", *asked) if question:
                question.ask(*asked)
            case ("set", "value", typed) if question:
                # Redrawing would take away the button that is being pressed to leave the box.
                question.set("value", typed)
                return
            case ("set", name, value) if question:
                question.set(name, value)
            case ("run",) if question and self._is_asking:
                self._take_up(question.planned())
                self._title, self._is_asking = question.variation.title, False
                self._start()
            case ("cancel",):
                self._stop()
            case ("carry-on",) if not self.is_running:
                self._start()
            case ("more",) if experiment and experiment.is_complete and not self.is_running:
                experiment.planned_runs = min(2 * experiment.planned_runs, MOST_RUNS)
                self._start()
            case ("question" | "results" as side,):
                self._is_asking = side == "question"
            case ("view", name, value) if answer:
                answer.choose(name, value)
            case ("export",) if answer:
                self._export(answer.experiment)
        self.note.value = joined()
        set_class(self._body, "q-reading-note", False)
        self._draw()

    def _take_up(self, experiment: Experiment) -> None:
        self._stop()
        earlier, self.background = self.answer, None
        self.experiment, self.answer = experiment, Answer(experiment.so_far())
        self._body.children = (self.form, self.answer.widget, self.note)
        if earlier:
            close_all(earlier.widget)

    def _start(self) -> None:
        if self.experiment:
            self.background = Background(self.experiment, self._on_news)
            self.background.start()

    def _stop(self) -> None:
        if self.background:
            self.background.cancelled.set()

    def _on_news(self, background: Background) -> None:
        with self._page.lock:
            if self._is_closed or background is not self.background:
                return
            try:
                self._follow(background)
            except QuriltaiError as refusal:
                self._page.tell(str(refusal), "refusal")
            except Exception as fault:
                self._page.report_fault(fault)

    def _follow(self, background: Background) -> None:
        experiment, answer, now = self.experiment, self.answer, monotonic()
        stopped = not background.is_running
        if experiment and answer:
            is_due = now - self._drawn > SECONDS_BETWEEN_DRAWINGS or not answer.experiment.runs
            if stopped or (is_due and experiment.runs > answer.experiment.runs):
                answer.draw(experiment.so_far())
                self._drawn = monotonic()
        if stopped or now - self._counted > SECONDS_BETWEEN_COUNTS:
            self._counted = now
            self._draw_crown()
        if background.fault:
            raise background.fault

    def _export(self, experiment: Experiment) -> None:
        from teaching.study.experiments.export import export_experiment

        folder = export_experiment(experiment, Path())
        self._page.tell(
            f"The charts, maps and tables are in the folder “{folder}”, beside this notebook."
        )

    @property
    def _description(self) -> Description:
        if self.question and self._is_asking:
            return self.question.variation.description
        assert self.experiment
        return self.experiment.description

    def _leaf(self, *leaf: str) -> Markup:
        match leaf:
            case ("note", key) if key in self._description.research.notes:
                text = leaves.note(self._description, key)
            case (section,) if section in SECTIONS:
                text = SECTIONS[section][1](self._description)
            case _:
                raise UnknownName(f"The notes have no page “{' '.join(leaf)}”.")
        return tag(
            "article",
            button("q-primary", "close-note", "Close the note"),
            tag("div.q-essay", text),
            data_leaf=hash(leaf),
            tabindex=0,
        )

    def _draw(self) -> None:
        self.form.value = asking(self.question) if self.question and self._is_asking else joined()
        set_class(self._body, "q-answered", not self._is_asking)
        self._draw_crown()

    def _draw_crown(self) -> None:
        title, gloss = "Experiment", "One campaign is an anecdote. Play it many times, and compare."
        if self.answer and not self._is_asking:
            shown = self.answer.experiment
            title, gloss = self._title, f"{findings.extent(shown)} {shown.description.title}."
        self.heading.value = joined(
            button("q-plain", "back", "← Back to the game") if self._can_go_back else None,
            tag("div", tag("h2", title), tag("small", gloss, title=gloss)),
        )
        self.progress.value = self._progress()
        # The keyboard comes to the sheet when the control that it was on has gone.
        self.controls.value = tag("div", self._buttons(), data_sheet="experiment", tabindex=-1)

    def _progress(self) -> Markup:
        if not (self.background and self.is_running):
            return joined()
        watch = self.background.stopwatch
        words = "Stopping…" if self.background.cancelled.is_set() else watch.total and str(watch)
        bar = tag("progress", value=watch.done, max=watch.total or 1, aria_label="Campaigns played")
        return joined(bar, tag("small", words or "Starting…"))

    def _buttons(self) -> list[Markup | None]:
        shown = self.answer.experiment if self.answer else None
        if shown is None:
            return []
        if self.is_running:
            return [button("q-primary", "cancel", "Cancel")]
        if self._is_asking:
            return [button("q-plain", "results", "Back to the last results")]
        more = min(shown.planned_runs, MOST_RUNS - shown.planned_runs)
        return [
            None if shown.is_complete else button("q-primary", "carry-on", "Carry on"),
            button("q-plain", "more", f"{more:,} more runs")
            if shown.is_complete and more
            else None,
            button("q-plain", "export", "Export") if shown.runs else None,
            button("q-plain", "question", "Ask another question") if self.question else None,
        ]
