"""One run of one arm, as a worker plays it. Only a small summary comes back."""

import pickle
import zlib
from array import array
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

import cloudpickle

from teaching.campaign.collector import collector_paused
from teaching.campaign.game import Game
from teaching.engine.errors import BadValue, QuriltaiError
from teaching.engine.tree import Tree
from teaching.storage.record import Record
from teaching.study import control, measures
from teaching.study.experiments.arms import MOST_ARMS, Arm, unplayed
from teaching.study.matching import STATUSES, match_events

Result = TypeVar("Result")


class Runner(Generic[Result]):
    """Plays an arm on any seed, and gives `summarise(game)`.

    It holds only bytes, so that any executor can send it, though a doctrine came from a notebook.
    """

    def __init__(self, arm: Arm, turns: int, summarise: Callable[[Game], Result]) -> None:
        self._label, self._turns, self._hands_over = arm.label, turns, arm.hands_over
        try:
            fixed = cloudpickle.dumps((arm.setting, arm.start, arm.orders, summarise))
            self._doctrines = cloudpickle.dumps(dict(arm.doctrines))
        except (TypeError, pickle.PicklingError) as error:
            raise BadValue(
                f"A function of the arm “{arm.label}” uses something that cannot be sent to "
                f"another process, such as a widget or an open file ({error})."
            ) from None
        self._fixed = zlib.compress(fixed, 1)
        self._has_own_rules = bool(arm.setting.replacements)

    @collector_paused()
    def __call__(self, seed: int) -> Result:
        # A student's function may remember things, so each run gets a fresh copy of it.
        unpack = _unpacked if self._has_own_rules else _unpacked_once
        setting, start, orders, summarise = unpack(self._fixed)
        game = Game(setting, seed, Tree(start, setting.edition), pickle.loads(self._doctrines))
        try:
            for number in range(self._turns):
                if game.is_over:
                    break
                node = game.step(() if number else orders)
                if self._hands_over and not number:
                    opening = game.tree.nodes[0]
                    game.tree.grow(opening, unplayed(node.state), node.events, node.edition)
        except Exception as error:
            where = f"In the arm “{self._label}”, with seed {seed}, in {game.view.date}"
            if isinstance(error, QuriltaiError):
                raise type(error)(f"{where}: {error}") from None
            error.add_note(f"{where}.")
            raise
        result: Result = summarise(game)
        return result


def _unpacked(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


# A worker keeps an arm's setting, and with it the distances that it has worked out.
_unpacked_once = lru_cache(maxsize=MOST_ARMS)(_unpacked)


class Summary(NamedTuple):
    """`fell` and `obeyed` are sets of cells, as bits in the order of the board.

    `statuses` gives each recorded event's place in STATUSES, or ABSENT.
    """

    series: Mapping[str, "array[int]"]
    fell: int
    obeyed: int
    statuses: bytes
    foremost: str
    ending: str


ABSENT = len(STATUSES)


@dataclass(frozen=True)
class Summariser:
    realm: str
    record: Record

    def __call__(self, game: Game) -> Summary:
        line, setting = game.node.line(), game.setting
        first, last = (control.controls_in(node.state) for node in (line[0], line[-1]))
        outcomes = match_events(self.record, line, setting.calendar, setting.board.neighbours)
        statuses = {each.event.id: STATUSES.index(each.status) for each in outcomes}
        foremost, _ = measures.largest_power(last)
        realms, cells = game.view.polities, setting.board.neighbours
        return Summary(
            {name: array("i", v) for name, v in measures.series(setting, line, self.realm).items()},
            _bits(cells, {c for c in first if c in last and first[c].master != last[c].master}),
            _bits(cells, control.sphere(last, self.realm)),
            bytes(statuses.get(event.id, ABSENT) for event in self.record.events),
            realms[foremost].name if foremost in realms else foremost,
            game.ending.headline if game.ending else "",
        )


def _bits(cells: Iterable[str], chosen: set[str] | frozenset[str]) -> int:
    return sum(1 << place for place, cell in enumerate(cells) if cell in chosen)
