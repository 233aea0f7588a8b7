"""Playing many campaigns, and what is counted in both scenarios."""

import re
import sys
from functools import cache, partial
from types import SimpleNamespace

from teaching.study.experiments.arms import plan_arms
from teaching.study.experiments.runs import Runner
from teaching.study.experiments.workers import each_result
from teaching.study.matching import match_events

SEEDS = range(200)
# Conduct, and the use of rules and verbs, are counted over this many campaigns of all doctrines.
INSPECTED = 100
# Their faults are counted and never listed, so that no doctrine is mended to suit them.
HELD_OUT = range(6000, 6000 + INSPECTED)


def play(scenario, doctrines, seeds, turns, summarise):
    """Each seed's summary, in order of seed."""
    (arm,) = plan_arms(scenario, {"calibration": {"doctrines": doctrines}})
    runner, found = Runner(arm, turns, summarise), {}
    for seed, summary in each_result((seed, runner, seed) for seed in seeds):
        found[seed] = summary
        if len(found) % 50 == 0:
            print(f"{scenario.id}, {doctrines}: {len(found)} of {len(seeds)}", file=sys.stderr)
    return [found[seed] for seed in seeds]


def shared_out(seeds, doctrines):
    """The seeds on which each doctrine's campaigns are inspected."""
    chosen = seeds[:INSPECTED]
    return {doctrine: chosen[place :: len(doctrines)] for place, doctrine in enumerate(doctrines)}


def statuses(game, record):
    setting = game.setting
    outcomes = match_events(record, game.node.line(), setting.calendar, setting.board.neighbours)
    return {outcome.event.id: outcome.status for outcome in outcomes}


@cache
def _wordings(verbs):
    """A pattern for each verb's text, the most specific first."""
    literal = {verb: re.split(r"\{\w+\}", verb.wording) for verb in verbs}
    ordered = sorted(verbs, key=lambda verb: -len("".join(literal[verb])))
    return [(re.compile(f"{'[^,]+'.join(map(re.escape, literal[v]))}(,|$)"), v) for v in ordered]


def inspect(game, detectors):
    """The rules that recorded an event, the verbs that were ordered, and foolish generalship."""
    ruleset, line = game.setting.ruleset, game.node.line()
    keys = {event.key for node in line for event in node.events}
    actions = {order.text.partition(": ")[2] for node in line for order in node.orders}
    wordings = _wordings(ruleset.verbs)
    verbs = {next(verb for pattern, verb in wordings if pattern.match(each)) for each in actions}
    tallies = (detector(SimpleNamespace(game=game)) for detector in detectors)
    return {
        "rules": {ruleset.sentences[key].rule for key in keys},
        "verbs": {verb.wording for verb in verbs},
        "seed": game.seed,
        "conduct": [(list(tally.cases), tally.out_of) for tally in tallies],
    }


def inspect_held_out(scenario, realm, turns, detectors, count):
    """Inspections of so many held-out campaigns. `turns` has each doctrine's length of campaign."""
    summarise = partial(inspect, detectors=detectors)
    return [
        each
        for doctrine, seeds in shared_out(HELD_OUT[:count], turns).items()
        for each in play(scenario, {realm: doctrine}, seeds, turns[doctrine], summarise)
    ]
