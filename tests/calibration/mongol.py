"""The Mongol model's figures."""

from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean, median

from teaching.engine.orders import COURT, FIELD
from teaching.study import control
from teaching.study.experiments.contrast import contrast, figure
from teaching.study.measures import series
from tests.calibration.batches import inspect, inspect_held_out, play, shared_out, statuses
from tests.calibration.page import Report, share, spread
from tests.rulesets.mongol.conduct import DETECTORS
from tests.rulesets.random_play import random_order

MONGOLS = "mongols"
END_OF_1227 = 88
DOCTRINES = ("historical", "terror", "clemency")
CITIES = {"zhongxing": "Xia's capital", "zhongdu": "Zhongdu", "samarkand": "Samarkand"}
NEVER = 1000
RANDOM_RUNS = 50
FAULTS = (
    "Marches that shuffle back and forth",
    "Army-seasons of hunger, standing with no enemy near",
    "Of that hunger, with hindsight: a legal march would have spared it",
    "Of those, not thwarted: no order in the camp lapsed, as one does when peace comes first",
    "Of those with hindsight, needless: replayed with no other realm moving, it usually recurs",
    "Army-seasons at war, idle for two years beside an open prize",
)
# Each measure of the contest between terror and clemency, and whether more of it is better.
CONTEST = {
    "territory": ("Territory: cells held or paying", True),
    "speed": ("Speed: seasons to win a quarter of the board", False),
    "tax": ("Tax: yearly revenue", True),
    "losses": ("Losses: Mongol men killed in battle", False),
}


def at_random(view, polity):
    """Each person gives a field order and a court order, of a verb and a target drawn by lot."""
    dice, verbs = Random(f"{view.seed}/{view.turn}"), view.setting.ruleset.verbs
    for person in view.people_of(polity):
        for channel in (FIELD, COURT):
            drawn = (verb for verb in dice.sample(verbs, len(verbs)) if verb.channel == channel)
            orders = (random_order(view, person.id, verb, dice) for verb in drawn)
            if order := next(filter(None, orders), None):
                yield order, "By lot."


def sphere_of(state):
    return control.sphere(control.controls_in(state), MONGOLS)


def recorded_spheres(scenario):
    """By turn."""
    record, opening = scenario.description.record, scenario.setting.calendar.season_number(0)
    return {
        shown.date.first - opening: control.sphere(
            control.recorded_controls(record, shown), MONGOLS
        )
        for shown in record.maps
    }


def has_split(line):
    """Unity has been Broken, or one of the ruling family has broken away with land."""

    def is_family_leaving(event, people):
        person = people.get(event.facts["person"].id)
        with_land = any((each.kind, each.field) == ("cell", "allegiance") for each in event.changes)
        ours = person and person.allegiance == MONGOLS
        return ours and person["station"] in ("Prince", "Khatun") and with_land

    return any(
        node.state.tables["world"]["world"]["khanate_unity"] == "Broken"
        or any(
            is_family_leaving(event, before.state.tables["character"])
            for event in node.events
            if event.key == "breaks_away"
        )
        for before, node in pairwise(line)
    )


def summarise(record, recorded, inspected, game):
    line = game.node.line()
    tuned = line[: END_OF_1227 + 1]
    measured = series(game.setting, tuned, MONGOLS)

    def first_turn(holds):
        return next((node.turn for node in tuned if holds(node)), NEVER)

    def obeys(city, node):
        cell = node.state.tables["cell"][city]
        # Zhongdu counts only when it falls: paying for peace, as it did in 1214, is not enough.
        found = control.control_of(node.state, cell)
        return found.holder == MONGOLS if city == "zhongdu" else found.obeys(MONGOLS)

    quarter = len(game.view.cells) / 4
    return {
        **{name: measured[name][-1] for name in ("territory", "tax", "losses", "devastated")},
        "speed": min(END_OF_1227, first_turn(lambda n: measured["territory"][n.turn] >= quarter)),
        "dread": measured["dread"],
        "cities": {city: first_turn(partial(obeys, city)) for city in CITIES},
        "split": has_split(tuned),
        "spheres": {turn: sphere_of(line[turn].state) for turn in recorded if turn < len(line)},
        "statuses": statuses(game, record) if game.is_over else None,
        "inspection": inspect(game, DETECTORS) if game.seed in inspected else None,
    }


def measure(scenario, seeds):
    recorded, inspected = recorded_spheres(scenario), shared_out(seeds, DOCTRINES)

    def runs_of(doctrine, turns=END_OF_1227, seeds=seeds):
        looked_at = inspected.get(doctrine, ())
        summary = partial(summarise, scenario.description.record, tuple(recorded), looked_at)
        return play(scenario, {MONGOLS: doctrine}, seeds, turns, summary)

    lengths = dict.fromkeys(DOCTRINES, END_OF_1227)
    lengths["historical"] = scenario.setting.calendar.last_turn
    runs = {doctrine: runs_of(doctrine, turns) for doctrine, turns in lengths.items()}
    report = Report(scenario)
    _to_1227(report, runs["historical"], runs_of(at_random, seeds=seeds[:RANDOM_RUNS]), recorded)
    _by_date(report, runs["historical"], recorded)
    _terror_and_clemency(report, runs)
    inspections = [run["inspection"] for each in runs.values() for run in each if run["inspection"]]
    held_out = inspect_held_out(scenario, MONGOLS, lengths, DETECTORS, len(inspections))
    report.inspections(inspections, held_out, FAULTS, "doctrines-mongol.md")
    report.rare_events([run["statuses"] for run in runs["historical"]])
    return report


def _overlaps(runs, turn, recorded):
    return [control.overlap(run["spheres"][turn], recorded[turn]) for run in runs]


def _to_1227(report, runs, random_runs, recorded):
    wanted, total = recorded[END_OF_1227], len(runs)
    overlaps = _overlaps(runs, END_OF_1227, recorded)
    idle = control.overlap(runs[0]["spheres"][0], wanted)
    random = spread(_overlaps(random_runs, END_OF_1227, recorded), ".2f")
    turns = [[run["cities"][city] for city in CITIES] for run in runs]
    ordered = sum(xia < zhongdu < samarkand < NEVER for xia, zhongdu, samarkand in turns)
    stalls = [2 * run["territory"] < len(wanted) for run in runs]
    splits = [run["split"] for run in runs]
    failed = sum(map(max, stalls, splits))
    dread = [value for run in runs for value in run["dread"][1:]]
    pinned = sum(value in (0, 100) for value in dread)
    steps = [[after - before for before, after in pairwise(run["dread"])] for run in runs]
    both = sum(min(each) < 0 < max(each) for each in steps)
    report.say("### To the end of 1227, under `historical`")
    report.say(
        "Overlap is the intersection over the union of the cells that the Mongols hold or take "
        f"tribute from, in a run and on the record's map ({len(wanted)} cells, doubtful ones as "
        "drawn). A run stalls if it ends with under half that many. It splits if unity has been "
        "Broken, or one of the ruling family has broken away with land. Figures in brackets are "
        "the 5th and 95th percentiles."
    )
    report.targets(
        [
            ("Overlap, median", spread(overlaps, ".2f"), "0.70", median(overlaps) >= 0.7, True),
            ("Overlap if nothing changes", f"{idle:.2f}", "", None, False),
            (
                f"Overlap if the Mongols play at random, in {len(random_runs)} runs",
                random,
                "",
                None,
                False,
            ),
            (
                "Xia yields, then Zhongdu falls, then Samarkand yields",
                *(share(ordered, total), "most runs", 2 * ordered > total, True),
            ),
            (
                f"Runs that stall ({sum(stalls)}) or split ({sum(splits)})",
                *(
                    share(failed, total),
                    "a tenth to a third",
                    total / 10 <= failed <= total / 3,
                    True,
                ),
            ),
            ("Runs in which dread rises and falls", share(both, total), "", None, True),
            (
                "Turns with dread at 0 or 100",
                *(share(pinned, len(dread)), "under a quarter", 4 * pinned < len(dread), True),
            ),
            ("Cities devastated, median", spread([r["devastated"] for r in runs]), "", None, True),
        ]
    )
    calendar = report.scenario.setting.calendar
    report.table(
        ("City", "Runs in which it yields or falls by 1227", "Median date in those"),
        [
            (name, share(len(won), total), calendar.date(int(median(won)) - 1) if won else "")
            for city, name in CITIES.items()
            for won in [[run["cities"][city] for run in runs if run["cities"][city] < NEVER]]
        ],
    )


def _by_date(report, runs, recorded):
    report.say("### At each of the record's maps")
    report.say("Nothing after 1227 was used in tuning: those years are reported as they fall.")
    maps = report.scenario.description.record.maps
    report.table(
        ("Date", "Recorded cells", "The model's, median", "Overlap, median", "If nothing changes"),
        [
            (
                shown.date,
                len(recorded[turn]),
                spread([len(run["spheres"][turn]) for run in runs]),
                spread(_overlaps(runs, turn, recorded), ".2f"),
                f"{control.overlap(runs[0]['spheres'][0], recorded[turn]):.2f}",
            )
            for shown, turn in zip(maps, recorded, strict=True)
            if turn
        ],
    )


def _terror_and_clemency(report, runs):
    rows, leaders = [], []
    for name, (label, more_is_better) in CONTEST.items():
        values = {doctrine: [run[name] for run in runs[doctrine]] for doctrine in DOCTRINES}
        gap = contrast(values["terror"], values["clemency"])
        ahead = "terror" if (gap.mean > 0) == more_is_better else "clemency"
        leaders.append(ahead if gap.is_clear else "neither")
        interval = f"{figure(gap.mean)} ({figure(gap.low)} to {figure(gap.high)})"
        rows.append(
            (label, *(figure(fmean(each)) for each in values.values()), interval, leaders[-1])
        )
    report.say("### Terror and clemency")
    report.say(
        "Means at the end of 1227, on paired seeds, with only the Mongols' doctrine changed. A "
        f"run that never wins a quarter of the board counts {END_OF_1227} seasons. The rules "
        "assume that dread cows neighbours, so this shows what follows from that, and not "
        "whether it was so."
    )
    report.table(("", *DOCTRINES, "terror less clemency (95% interval)", "Better"), rows)
    wins = ", ".join(f"{each} {leaders.count(each)}" for each in ("terror", "clemency"))
    swept = set(leaders) in ({"terror"}, {"clemency"})
    report.targets([("Measures won, of four", wins, "neither wins all", not swept, True)])
