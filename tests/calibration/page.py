"""One scenario's part of docs/calibration.md."""

import re
from collections import Counter

from teaching.storage.frequencies import RARE, Frequency
from teaching.study.experiments.contrast import percentile
from teaching.study.matching import HAPPENED, MATCHED, TOLERANCE


def share(count, total):
    return f"{count:,} of {total:,} ({count / total:.0%})" if total else "none to count"


def spread(values, form=",.0f"):
    low, middle, high = (percentile(sorted(values), each) for each in (5, 50, 95))
    return f"{middle:{form}} ({low:{form}} to {high:{form}})"


def shares(counts, order=None):
    total = sum(counts.values())
    return ", ".join(
        f"{key} {counts[key] / total:.0%}" for key in order or dict(counts.most_common())
    )


def _tally(inspections, place):
    cases, chances = zip(*(each["conduct"][place] for each in inspections), strict=True)
    return f"{sum(map(len, cases)):,} of {sum(chances):,}"


class Report:
    def __init__(self, scenario):
        self.scenario, self.missed, self.frequencies = scenario, False, {}
        # Each case of foolish generalship: the fault, the seed, the turn and the army's leader.
        self.cases = []
        self.text = f"## {scenario.title}\n"
        self.say(f"Rules version {scenario.setting.ruleset.version}.")

    def say(self, text):
        self.text += f"\n{text}\n"

    def table(self, header, rows):
        lines = [header, ["---"] * len(header), *rows]
        self.say("\n".join(f"| {' | '.join(map(str, line))} |" for line in lines))

    def targets(self, rows):
        """Each row is a figure, its result, its target, whether it is met and whether fitted."""
        self.missed |= any(met is False for _, _, _, met, _ in rows)
        verdicts = {True: "met", False: "**missed**", None: ""}
        self.table(
            ("Figure", "Result", "Target", "", "Fitted"),
            [(*row[:3], verdicts[row[3]], "fitted" if row[4] else "no") for row in rows],
        )

    def inspections(self, inspected, held_out, faults, page):
        ruleset = self.scenario.setting.ruleset
        fired, used = (
            set().union(*(each[key] for each in inspected)) for key in ("rules", "verbs")
        )
        telling = {sentence.rule for sentence in ruleset.sentences.values()}
        unused = [
            re.sub(r"\{\w+\}", "…", v.wording) for v in ruleset.verbs if v.wording not in used
        ]
        self.say("### What the computer players do")
        self.say(
            f"Over {len(inspected)} campaigns, shared among the three doctrines. [The "
            f"doctrines]({page}) explain what only a person would do. A rule fires when it "
            f"records an event. {len(ruleset.rules.keys() - telling)} rules record none, being "
            "formulas or principles that the others use."
        )
        for each in inspected:
            for fault, (cases, _) in zip(faults, each["conduct"], strict=True):
                self.cases += [(fault, each["seed"], *case[:2]) for case in cases]
        self.table(
            ("", "Result"),
            [
                ("Rules that never fired", ", ".join(sorted(telling - fired)) or "none"),
                ("Orders never given", "; ".join(unused) or "none"),
            ],
        )
        self.table(
            ("Fault", "In those campaigns", f"In {len(held_out)} held-out campaigns"),
            [
                (fault, _tally(inspected, place), _tally(held_out, place))
                for place, fault in enumerate(faults)
            ],
        )

    def rare_events(self, runs):
        """`runs` has each campaign's statuses, by recorded event."""
        events = self.scenario.description.record.events
        for event in events:
            counts = Counter(run[event.id] for run in runs)
            happened = sum(counts[status] for status in HAPPENED)
            self.frequencies[event.id] = Frequency(len(runs), happened, counts[MATCHED])
        playable = [event for event in events if event.kind != "context"]
        rare = [event for event in playable if self.frequencies[event.id].is_rare]
        on_time = sum(self.frequencies[event.id].on_time for event in playable)
        self.say("### Recorded events that the model rarely or never produces")
        self.say(
            f"Of {len(events)} recorded events, {len(events) - len(playable)} are of kinds that "
            f"the game has no rule for. A campaign matches on average {on_time / len(runs):.0f} "
            f"of the other {len(playable)} to within {TOLERANCE} seasons. These {len(rare)} "
            f"happen, at any date, in fewer than one campaign in {RARE}. Students see the same "
            "list in the widget."
        )
        self.table(
            ("Date", "Event", f"Campaigns, of {len(runs)}"),
            [(e.when, e.summary.replace("|", "/"), self.frequencies[e.id].happened) for e in rare],
        )
