"""The Sengoku model's figures."""

from collections import Counter
from functools import partial
from itertools import pairwise

from teaching.engine.command import EVERYONE
from teaching.rulesets.common.loyalty import LOYALTY
from teaching.rulesets.sengoku.clans import contenders, yield_of
from teaching.rulesets.sengoku.stats import AUTHORITY, MORALE
from teaching.rulesets.sengoku.victory import score
from tests.calibration.batches import inspect, inspect_held_out, play, shared_out, statuses
from tests.calibration.page import Report, share, shares, spread
from tests.rulesets.sengoku.conduct import DETECTORS
from tests.rulesets.sengoku.pulse import pulse

DOCTRINES = ("historical", "legitimist", "opportunist")
END_OF_1560 = 40
PILED_UP = 0.2
WARNING_TURNS = 2
# Each event in which someone changes sides, and the fact that names them.
DEFECTIONS = {
    **dict.fromkeys(("province_defects", "general_defects", "retainer_defects"), "subject"),
    **dict.fromkeys(("breaks_away", "usurps"), "person"),
    "league_rises": "cell",
}
FAULTS = (
    "Marches that shuffle back and forth",
    "Of those marches, aimless: not to a castle under siege",
    "Army-seasons out of supply that follow another",
    "Of that hunger, off the shortest road to food, or with food or a storm in reach",
    "Of those, not thwarted: the army went round an enemy, waited for a castle, or erred",
    "Of all that hunger, needless: replayed with no other clan moving, another order does better",
    "Of those, confirmed on 51 throws of the dice, so that the other order is no mere gamble",
    "Two-year spells idle beside an open prize, against army-seasons",
)


def on_top(view):
    """The winner, or else the foremost clan by the rules of victory."""
    ranked = sorted(contenders(view), key=lambda c: (-score(view, c.id), -yield_of(view, c.id)))
    return view.polities.get(view.world["winner"], ranked[0]).name


def warnings(line):
    """For each defection, whether loyalty stood at Wavering or worse in both turns before it."""
    return [
        node.turn >= WARNING_TURNS
        and all(
            key in table and not LOYALTY.at_least(table[key]["loyalty"], "Dutiful")
            for earlier in line[node.turn - WARNING_TURNS : node.turn]
            for table in [earlier.state.tables[kind]]
        )
        for node in line
        for event in node.events
        if event.key in DEFECTIONS
        for kind, key, _ in [event.facts[DEFECTIONS[event.key]]]
    ]


def summarise(record, inspected, game):
    line, view = game.node.line(), game.view
    tables = [node.state.tables for node in line[1:]]
    authority = [each["world"]["world"]["shogunal_authority"] for each in tables]
    return {
        "divide": view.world["realm_divide"],
        "top": on_top(view),
        "won": bool(view.world["winner"]),
        "clans": len(contenders(game.view_of(line[min(END_OF_1560, len(line) - 1)]))),
        "authority": Counter(authority),
        "swings": sum(before != after for before, after in pairwise(authority)),
        "Armies' morale": Counter(f["morale"] for t in tables for f in t["force"].values()),
        "Retainers' loyalty": Counter(
            p["loyalty"] for t in tables for p in t["character"].values() if p.liege
        ),
        "Provinces' loyalty": Counter(
            c["loyalty"] for t in tables for c in t["cell"].values() if c.allegiance
        ),
        "warnings": Counter(warnings(line)),
        "statuses": statuses(game, record),
        "pulse": pulse(game) if game.seed in inspected else None,
        "inspection": inspect(game, DETECTORS) if game.seed in inspected else None,
    }


def measure(scenario, seeds):
    inspected, turns = shared_out(seeds, DOCTRINES), scenario.setting.calendar.last_turn
    runs = {
        doctrine: play(
            scenario,
            {EVERYONE: doctrine},
            seeds if doctrine == "historical" else looked_at,
            turns,
            partial(summarise, scenario.description.record, looked_at),
        )
        for doctrine, looked_at in inspected.items()
    }
    report = Report(scenario)
    _shapes(report, runs["historical"])
    inspections = [run["inspection"] for each in runs.values() for run in each if run["inspection"]]
    lengths = dict.fromkeys(DOCTRINES, turns)
    held_out = inspect_held_out(scenario, EVERYONE, lengths, DETECTORS, len(inspections))
    report.inspections(inspections, held_out, FAULTS, "doctrines-sengoku.md")
    report.rare_events([run["statuses"] for run in runs["historical"]])
    return report


def _shapes(report, runs):
    def pooled(key):
        return sum((run[key] for run in runs), Counter())

    def bands(key, scale):
        counts = pooled(key)
        ends = max(counts[scale[0]], counts[scale[-1]]) / counts.total()
        return key, shares(counts, scale), f"each end under {PILED_UP:.0%}", ends < PILED_UP, False

    def moved(kind):
        touched, changed = map(
            sum, zip(*(r["pulse"][kind] for r in runs if r["pulse"]), strict=True)
        )
        return share(changed, touched), "most", 2 * changed > touched, True

    total, tops = len(runs), Counter(run["top"] for run in runs)
    risen = sum(run["divide"] != "Dormant" for run in runs)
    authority, warned = pooled("authority"), pooled("warnings")
    report.say("### To the end of 1590, under `historical`")
    report.say(
        "The clan on top is the winner, or else the foremost by the rules of victory. A "
        f"defection was warned of if loyalty stood at Wavering or worse for the {WARNING_TURNS} "
        "turns before. A retainer or border province is touched if it marched, saw a march end "
        "or a battle, or was the target of a bribe, an overture, a favour or a mission. Figures "
        "in brackets are the 5th and 95th percentiles."
    )
    report.targets(
        [
            (
                "Realm divide is Rising or Triggered",
                *(share(risen, total), "60% to 95%", 0.6 <= risen / total <= 0.95, True),
            ),
            (
                "Realm divide is Triggered",
                *(share(sum(run["divide"] == "Triggered" for run in runs), total), "", None, False),
            ),
            ("A clan has won outright", share(sum(r["won"] for r in runs), total), "", None, False),
            ("Different clans on top", len(tops), "at least 5", len(tops) >= 5, True),
            (
                "The commonest is on top",
                *(
                    share(max(tops.values()), total),
                    "at most half",
                    2 * max(tops.values()) <= total,
                    True,
                ),
            ),
            ("The Oda are on top", share(tops["Oda"], total), "some runs", tops["Oda"] > 0, False),
            (
                "Shogunal authority",
                shares(authority, AUTHORITY),
                *("none over 60%", max(authority.values()) <= 0.6 * authority.total(), True),
            ),
            (
                "Turns on which authority moves",
                *(share(sum(run["swings"] for run in runs), authority.total()), "", None, True),
            ),
            bands("Armies' morale", MORALE),
            bands("Retainers' loyalty", LOYALTY),
            bands("Provinces' loyalty", LOYALTY),
            (
                "Defections that were warned of",
                *(share(warned[True], warned.total()), "most", warned[True] > warned[False], False),
            ),
            ("Touched retainers whose loyalty moved", *moved("character")),
            ("Touched border provinces whose loyalty moved", *moved("cell")),
            (
                "Clans at the end of 1560, median",
                spread([r["clans"] for r in runs]),
                "",
                None,
                True,
            ),
        ]
    )
    report.say(f"On top: {', '.join(f'{name} {count}' for name, count in tops.most_common())}.")
