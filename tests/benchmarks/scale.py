"""How experiments scale: `python -m tests.benchmarks.scale`. It fails if a target is missed."""

import argparse
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from threading import Event, Thread
from time import perf_counter, process_time

import psutil

import teaching
from teaching.campaign.collector import collector_paused
from teaching.campaign.scenario import bundled_scenarios
from teaching.study.experiments.arms import plan_arms
from teaching.study.experiments.experiment import Experiment
from teaching.study.experiments.runs import Runner, Summariser
from teaching.study.experiments.workers import cores

LEAST_SPEED_UP = 1.7
MOST_SECONDS_A_CAMPAIGN = 180 / 100
MOST_MEMORY_GROWTH = 1.15
MOST_OVERHEAD = 0.15
MEGABYTE = 1_000_000


def seconds(scenario, runs, turns, workers):
    """By the clock, as a student waits: planning and starting the workers count."""
    began = perf_counter()
    found = teaching.experiment(scenario, runs=runs, turns=turns, workers=workers)
    if found.runs < runs:
        sys.exit("Interrupted.")
    return perf_counter() - began


def speed_up(scenario, runs, turns):
    """Two workers against one. Each goes first in turn, since a shared machine's speed drifts."""
    spent = {1: 0, 2: 0}
    for workers in (1, 2, 2, 1):
        spent[workers] += seconds(scenario, max(1, runs // 2), turns, workers)
    return spent[1] / spent[2]


@collector_paused()
def overhead(scenario, turns):
    """The CPU time of summing up a run and sending it both ways, as a share of playing it."""
    planned = Experiment(scenario, runs=1, turns=turns)
    summarise = Summariser(planned.realm, planned.description.record)
    (arm,) = plan_arms(scenario, None)
    sent, play = Runner(arm, turns, summarise), Runner(arm, turns, lambda game: game)
    play(0)
    playing = summing = 0
    for seed in range(1, 5):
        began = process_time()
        game = play(seed)
        played = process_time()
        pickle.loads(pickle.dumps(sent))
        pickle.loads(pickle.dumps(summarise(game)))
        playing, summing = playing + played - began, summing + process_time() - played
    return summing / playing


def peak_memory(name, runs, turns):
    """The greatest resident size of this process, and of its workers together."""
    parent, peaks, finished = psutil.Process(), [0, 0], Event()

    def watch():
        while not finished.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                workers = sum(child.memory_info().rss for child in parent.children())
                peaks[:] = map(max, peaks, (parent.memory_info().rss, workers))

    Thread(target=watch, daemon=True).start()
    found = teaching.experiment(name, runs=runs, turns=turns, workers=2)
    finished.set()
    assert found.runs == runs
    return peaks


def in_a_fresh_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measurements(options):
    """Each as what was measured, the result, the target, and whether that was met."""
    turns, campaigns = options.turns, options.campaigns
    for name in options.scenario or bundled_scenarios():
        scenario = teaching.load_scenario(name)
        share = overhead(scenario, turns)
        what = f"{name}: summing up and sending a run, beside playing it"
        yield what, f"{share:.1%}", f"at most {MOST_OVERHEAD:.0%}", share <= MOST_OVERHEAD

        two = seconds(scenario, campaigns, turns, workers=2)
        most = MOST_SECONDS_A_CAMPAIGN * campaigns * turns / 88
        what = f"{name}: {campaigns} campaigns of {turns} turns, on two workers"
        yield what, f"{two:.1f} s", f"at most {most:.0f} s", two <= most

        gain = speed_up(scenario, campaigns, turns)
        what = f"{name}: two workers against one"
        yield what, f"{gain:.2f} times", f"at least {LEAST_SPEED_UP}", gain >= LEAST_SPEED_UP

        few, many = options.memory_runs // 10, options.memory_runs
        peaks = (
            in_a_fresh_process(peak_memory, name, n, options.memory_turns) for n in (few, many)
        )
        for who, small, large in zip(("parent", "workers"), *peaks, strict=True):
            what = f"{name}: peak memory of the {who}, {many:,} runs against {few:,}"
            result = f"{large / small:.2f} times ({large / MEGABYTE:.0f} MB)"
            yield what, result, f"at most {MOST_MEMORY_GROWTH}", large / small <= MOST_MEMORY_GROWTH


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", action="append", help="by default, every bundled one")
    parser.add_argument("--campaigns", type=int, default=100)
    parser.add_argument("--turns", type=int, default=88)
    parser.add_argument("--memory-runs", type=int, default=1000, help="against a tenth as many")
    parser.add_argument("--memory-turns", type=int, default=4)
    options = parser.parse_args()
    if options.memory_runs < 10:
        parser.error("--memory-runs must be at least 10")
    print(f"Cores: {cores()}\n\n| Measure | Result | Target | |\n|---|---|---|---|")
    missed = False
    for what, result, target, met in measurements(options):
        print(f"| {what} | {result} | {target} | {'met' if met else 'MISSED'} |", flush=True)
        missed |= not met
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
