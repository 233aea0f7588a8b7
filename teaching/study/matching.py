"""Each recorded event, beside what a campaign did about the same matter."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from teaching.engine.calendar import TURNS_A_YEAR, Calendar
from teaching.engine.causes import Happening
from teaching.engine.tree import Node
from teaching.storage.record import Record, RecordedEvent
from teaching.study.circumstances import has_come_about, holds, how_it_stood
from teaching.study.deeds import AT_A_PLACE, FIGHTS, Act, Deed, deeds_in
from teaching.study.limits import why_impossible

MATCHED, EARLIER, LATER = "matched", "earlier", "later"
DIFFERENT, NEVER, NOT_YET = "different", "never", "not yet"
ALREADY_SO, OUTSIDE = "already so", "outside the game"
STATUSES = (MATCHED, EARLIER, LATER, DIFFERENT, NEVER, NOT_YET, ALREADY_SO, OUTSIDE)
# Neither a hit nor a miss: the campaign had no chance to bring it about.
NO_CHANCE = (ALREADY_SO, OUTSIDE)
HAPPENED = (MATCHED, EARLIER, LATER)
# Seasons either side of the recorded dates that still match. The sources are seldom more exact.
TOLERANCE = 2
# How near in time a battle or a treaty must be to count as the same matter, settled otherwise.
SAME_OCCASION = 2 * TURNS_A_YEAR
# Realms fight and make peace again and again. Further off than this, it is another occasion.
_RECURRING, _FURTHEST = ("battle", "stalemate", "besieged", "peace"), 3 * TURNS_A_YEAR
_MUTUAL = ("stalemate", "war", "peace", "alliance")


class Outcome(NamedTuple):
    """`happening` is the campaign's own event, if one bears on it, and `date` is its season.

    `gap` is in seasons from the recorded dates, negative for earlier. `beyond_rules` marks what
    this campaign cannot be expected to produce, and `impossible` what none from its opening can.
    """

    event: RecordedEvent
    status: str
    account: str
    happening: Happening | None = None
    date: str = ""
    gap: int = 0
    beyond_rules: bool = False
    impossible: bool = False

    @property
    def happened(self) -> bool:
        return self.status in HAPPENED


def in_words(seasons: int) -> str:
    years, rest = divmod(abs(seasons), TURNS_A_YEAR)
    parts = ((years, "year"), (rest, "season"))
    return " and ".join(f"{n} {unit}{'s' * (n > 1)}" for n, unit in parts if n) or "no time"


def match_events(
    record: Record,
    line: Sequence[Node],
    calendar: Calendar,
    neighbours: Mapping[str, Sequence[str]],
) -> list[Outcome]:
    """An outcome for every recorded event that was not over before the campaign opened."""
    return _Matcher(record, line, calendar, neighbours).outcomes()


def first_divergence(outcomes: Iterable[Outcome], calendar: Calendar, turn: int) -> Outcome | None:
    """The earliest attested event that the rules could have matched, and now cannot.

    A death is left out: when someone dies is mostly the dice's doing.
    """
    now = calendar.season_number(turn)

    def parting(outcome: Outcome) -> int:
        """The season in which the two histories can first be told apart."""
        own = outcome.happening and calendar.season_number(outcome.happening.played_in)
        missed = outcome.event.latest.last + TOLERANCE
        return min(own, missed) if own and outcome.status in (EARLIER, DIFFERENT) else missed

    real = [
        outcome
        for outcome in outcomes
        if outcome.status not in (MATCHED, NOT_YET)
        and not outcome.beyond_rules
        and outcome.event.standing == "attested"
        and outcome.event.kind != "died"
        and parting(outcome) < now
    ]
    return min(real, key=parting, default=None)


class _Matcher:
    def __init__(
        self,
        record: Record,
        line: Sequence[Node],
        calendar: Calendar,
        neighbours: Mapping[str, Sequence[str]],
    ) -> None:
        self._record, self._line, self._calendar = record, line, calendar
        self._neighbours = neighbours
        self._opening = opening = calendar.season_number(line[0].turn)
        self._events = [event for event in record.events if event.latest.last >= opening]
        watched = frozenset(e.cell for e in self._events if e.kind in AT_A_PLACE)
        self._deeds: dict[str, list[Deed]] = {}
        for deed in deeds_in(line, watched):
            self._deeds.setdefault(deed.act.kind, []).append(deed)
        self._realms = {
            key: realm.name for node in line for key, realm in node.state.tables["polity"].items()
        }
        self._now = calendar.season_number(line[-1].turn)

    def outcomes(self) -> list[Outcome]:
        paired = self._before_the_opening() | self._paired()
        return [
            self._timed(event, paired[event.id]) if event.id in paired else self._missed(event)
            for event in self._events
        ]

    def _before_the_opening(self) -> dict[str, Deed]:
        """Events that may have been over when the campaign opened, and that its opening shows."""
        root = self._line[0]
        return {
            event.id: Deed(self._wanted(event), root.turn)
            for event in self._events
            if has_come_about(event, self._wanted(event), root.state, self._opening)
        }

    def _wanted(self, event: RecordedEvent) -> Act:
        actor, against = (self._realm(key) for key in (event.actor, event.against))
        return Act(event.kind, actor, against, event.cell, next(iter(event.people), ""))

    def _realm(self, key: str) -> str:
        """The campaign's id for a realm of the record. One founded in play is known by name."""
        if not key or key in self._realms:
            return key
        name = self._record.powers[key].name
        founded = (realm for realm, called in self._realms.items() if called == name)
        return next(founded, self._record.counted_as(key))

    def _of(self, *kinds: str) -> list[Deed]:
        return [deed for kind in kinds for deed in self._deeds.get(kind, ())]

    def _gap(self, event: RecordedEvent, deed: Deed) -> int:
        season = self._calendar.season_number(deed.turn)
        return min(0, season - event.date.first) or max(0, season - event.latest.last)

    def _paired(self) -> dict[str, Deed]:
        """One deed answers for one event of its kind, the nearest pairs first."""
        pairs = [
            (abs(self._gap(event, deed)), event, deed)
            for event in self._events
            for deed in self._the_same(self._wanted(event))
            if self._near_enough(event, deed)
        ]
        paired: dict[str, Deed] = {}
        used = set()
        for _, event, deed in sorted(pairs, key=lambda pair: pair[0]):
            # A war's end and the truce that ends it are one deed.
            occasion = (event.kind, deed.turn, *sorted(deed.act[1:]))
            if event.id not in paired and occasion not in used:
                paired[event.id] = deed
                used.add(occasion)
        return paired

    def _near_enough(self, event: RecordedEvent, deed: Deed) -> bool:
        gap = abs(self._gap(event, deed))
        if not deed.happening:
            return gap <= TOLERANCE
        return event.kind not in _RECURRING or gap <= _FURTHEST

    def _the_same(self, wanted: Act) -> list[Deed]:
        kind, actor, against, cell, person = wanted

        def fits(act: Act) -> bool:
            if kind in AT_A_PLACE:
                return (act.cell, act.actor) == (cell, actor)
            if kind in ("died", "succeeded", "defected"):
                to = actor in ("", act.actor) or actor not in self._realms
                own = kind != "defected" or act.against == against
                return act.person == person and (kind == "died" or (to and own))
            if kind in FIGHTS and act.cell not in (cell, *self._neighbours[cell]):
                return False
            if kind in _MUTUAL:
                return {act.actor, act.against} == {actor, against}
            return (act.actor, act.against) == (actor, against)

        kinds = (kind, "fell") if kind == "submitted" else (kind,)
        return [deed for deed in self._of(*kinds) if fits(deed.act)]

    def _instead(self, event: RecordedEvent) -> Deed | None:
        """The deed that settled the same matter in another way."""
        kind, actor, against, cell, _ = self._wanted(event)

        def between_them(*kinds: str) -> list[Deed]:
            return [d for d in self._of(*kinds) if {d.act.actor, d.act.against} == {actor, against}]

        found: list[Deed] = []
        occasional = kind not in (*AT_A_PLACE, "submitted", "fell")
        if kind in AT_A_PLACE:
            found = [d for d in self._of("sacked", "captured", "yielded") if d.act.cell == cell]
        elif kind in FIGHTS:
            found = between_them(*FIGHTS)
        elif kind in ("war", "peace", "alliance"):
            found = between_them(*{"war", "peace", "alliance", "submitted"} - {kind})
        elif kind in ("submitted", "fell"):
            found = [d for d in self._of("fell", "submitted") if d.act.against == against]
        elif kind == "succeeded":
            found = [d for d in self._of("succeeded") if d.act.actor == actor]
        near = [
            deed
            for deed in found
            if deed.happening and (not occasional or abs(self._gap(event, deed)) <= SAME_OCCASION)
        ]
        return min(near, key=lambda d: (abs(self._gap(event, d)), d.turn, d.act), default=None)

    def _obstacle(self, event: RecordedEvent) -> Deed | None:
        """The death or the fall that had already put the event out of reach."""
        wanted = self._wanted(event)
        ends = [d for d in self._of("fell") if d.act.against in (wanted.actor, wanted.against)]
        if event.kind in ("succeeded", "defected", "died"):
            ends += [d for d in self._of("died", "left") if d.act.person == wanted.person]
        return min(
            (d for d in ends if self._gap(event, d) <= 0), key=lambda d: d.turn, default=None
        )

    def _told(self, event: RecordedEvent, status: str, lead: str, deed: Deed) -> Outcome:
        date, text = str(self._calendar.date(deed.turn)), "It was already so at the opening."
        account = f"{lead} {date}: {deed.happening.text}" if deed.happening else text
        return Outcome(event, status, account.strip(), deed.happening, date, self._gap(event, deed))

    def _timed(self, event: RecordedEvent, deed: Deed) -> Outcome:
        gap = self._gap(event, deed)
        if abs(gap) <= TOLERANCE:
            return self._told(event, MATCHED, "", deed)
        status = EARLIER if gap < 0 else LATER
        return self._told(event, status, f"{in_words(gap).capitalize()} {status}, in", deed)

    def _missed(self, event: RecordedEvent) -> Outcome:
        wanted = self._wanted(event)
        is_due, excuse = event.latest.last < self._now, self._excuse(event)
        if reason := why_impossible(wanted, self._line[0].state):
            status = OUTSIDE if is_due else NOT_YET
            return Outcome(event, status, reason, beyond_rules=True, impossible=True)
        if not is_due:
            return Outcome(event, NOT_YET, "", beyond_rules=bool(excuse))
        until_due = self._line[: event.latest.last + 2 - self._opening]
        if all(holds(wanted, node.state) for node in until_due):
            account = "It was so at the opening and stayed so, which left nothing to bring about."
            return Outcome(event, ALREADY_SO, account, beyond_rules=True)
        if reason := self._no_chance(event, until_due):
            return Outcome(event, OUTSIDE, reason, beyond_rules=True)
        if excuse:
            return Outcome(event, NEVER, excuse, beyond_rules=True)
        if deed := self._instead(event):
            return self._told(event, DIFFERENT, self._otherwise(event, deed), deed)
        if deed := self._obstacle(event):
            return self._told(event, NEVER, f"{self._loss(deed)} in", deed)
        lead = "Not in this campaign."
        if self._the_same(wanted):
            lead = "It happened on another occasion, but not on this one."
        elif event.latest.last + TOLERANCE >= self._now:
            lead = "It has not happened so far, and could still be in time."
        then = until_due[-1]
        stood = how_it_stood(wanted, then.state)
        when = self._calendar.date(then.turn - 1)
        return Outcome(event, NEVER, f"{lead} As {when} ended, {stood}." if stood else lead)

    def _otherwise(self, event: RecordedEvent, deed: Deed) -> str:
        if event.kind not in FIGHTS:
            return "Instead, in"
        here = deed.act.cell in (event.cell, *self._neighbours[event.cell])
        alike = self._wanted(event)[:3] == deed.act[:3] or event.kind == deed.act.kind != "battle"
        if here and alike:
            return "They fought there on another occasion, in"
        how = (
            "with another result"
            if here
            else "elsewhere"
            if alike
            else "elsewhere and with another result"
        )
        return f"They fought, but {how}, in"

    def _loss(self, deed: Deed) -> str:
        """Who or what was gone, so that the event could not happen."""
        tables = self._line[deed.turn - self._line[0].turn].state.tables
        kind, _, realm, _, person = deed.act
        gone = tables["polity"].get(realm) or tables["character"].get(person)
        fate = {"fell": "lost its last land", "died": "died", "left": "left the game"}[kind]
        return f"It was out of reach. {gone.name if gone else realm or person} had {fate}"

    def _no_chance(self, event: RecordedEvent, until_due: Sequence[Node]) -> str:
        """Why the event falls outside the seasons or the people of this campaign, or ""."""
        if event.date.first < self._opening and event.kind in (*FIGHTS, "besieged"):
            return "It may have been over before the campaign opened, and a map cannot show that."
        if event.kind in ("died", "succeeded", "defected"):
            person = event.people[0]
            if not any(person in node.state.tables["character"] for node in until_due):
                return f"{self._record.people.get(person, person)} was not in the game by then."
        return ""

    def _excuse(self, event: RecordedEvent) -> str:
        """Why a miss is no divergence of its own, though another campaign might match it."""
        if event.date.first < self._opening:
            return "Not in this campaign, but it may have been over before the campaign opened."
        parties = {
            **dict.fromkeys(("died", "context"), ()),
            "defected": (event.against,),
            **dict.fromkeys((*AT_A_PLACE, "succeeded"), (event.actor,)),
        }.get(event.kind, (event.actor, event.against))
        for key in parties:
            if self._realm(key) not in self._realms:
                return f"This campaign has no such realm as {self._record.powers[key].name}."
        return ""
