"""Comparisons as pandas and GeoPandas tables."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from teaching.campaign import frames
from teaching.storage.citations import in_words
from teaching.storage.description import Description
from teaching.study.control import DIFFERENCES, Controls
from teaching.study.matching import STATUSES
from teaching.study.overlay import Overlay

if TYPE_CHECKING:
    from geopandas import GeoDataFrame

    from teaching.study.comparison import MapPair, Run
    from teaching.study.two_campaigns import OrderDifference

_RECORDED = ["date", "cell", "kind", "summary", "standing", "source", "note"]


def events(run: "Run") -> pd.DataFrame:
    """`turn` is the one to look up in `campaign.changes()`."""
    outcomes = run.outcomes
    table = frames.record(run.description).loc[[each.event.id for each in outcomes], _RECORDED]
    turns = [each.happening.node.turn if each.happening else None for each in outcomes]
    return table.assign(
        status=pd.Categorical([each.status for each in outcomes], STATUSES),
        mine=[each.account for each in outcomes],
        my_date=[each.date for each in outcomes],
        turn=pd.array(turns, dtype="Int64"),
        seasons_off=pd.array([e.gap if e.happened else None for e in outcomes], dtype="Int64"),
    )


def events_of_two(runs: Sequence["Run"]) -> pd.DataFrame:
    first, second = map(events, runs)
    table = first.loc[first.index.intersection(second.index), _RECORDED]
    return table.assign(
        first_status=first["status"],
        second_status=second["status"],
        first=first["mine"],
        second=second["mine"],
    )


def _held(controls: Controls, prefix: str) -> dict[str, Mapping[str, Any]]:
    return {
        f"{prefix}holder": {cell: each.holder for cell, each in controls.items()},
        f"{prefix}overlord": {cell: each.overlord for cell, each in controls.items()},
    }


def on_the_map(
    cells: Iterable[str], columns: Mapping[str, Mapping[str, Any]], description: Description
) -> "GeoDataFrame":
    """These cells with their names and polygons. Each column's values are by cell."""
    from geopandas import GeoDataFrame
    from shapely.geometry import shape

    wanted = set(cells)
    features = [each for each in description.atlas.cells["features"] if each["id"] in wanted]
    ids = [feature["id"] for feature in features]
    table = {
        "name": [feature["properties"]["name"] for feature in features],
        **{name: [values.get(key) for key in ids] for name, values in columns.items()},
        "geometry": [shape(feature["geometry"]) for feature in features],
    }
    return GeoDataFrame(table, index=pd.Index(ids, name="id"), crs="EPSG:4326")


def _differing(
    columns: Mapping[str, Mapping[str, Any]], pair: "MapPair", description: Description
) -> "GeoDataFrame":
    table = on_the_map(pair.first, {"difference": pair.differences, **columns}, description)
    return table.astype({"difference": pd.CategoricalDtype(list(DIFFERENCES))})


def cells_against_record(pair: "MapPair", description: Description) -> "GeoDataFrame":
    date = pair.shown and pair.shown.date
    held = description.record.holdings[date] if date else {}
    columns = {
        **_held(pair.first, ""),
        "record_date": dict.fromkeys(held, str(date)),
        "record_holder": {cell: each.holder for cell, each in held.items()},
        "record_overlord": {cell: each.overlord for cell, each in held.items()},
        "doubtful": {cell: each.doubtful for cell, each in held.items()},
        "standing": {cell: each.standing for cell, each in held.items()},
        "source": {c: in_words(each.citations, description.sources) for c, each in held.items()},
        "remark": {cell: each.note for cell, each in held.items()},
    }
    return _differing(columns, pair, description)


def cells_of_two(pair: "MapPair", description: Description) -> "GeoDataFrame":
    columns = {**_held(pair.first, "first_"), **_held(pair.second, "second_")}
    return _differing(columns, pair, description)


def series(overlays: Sequence[Overlay], dates: Mapping[int, str]) -> pd.DataFrame:
    """A row for each season, and a column for each stat in each campaign."""
    columns = {}
    for overlay in overlays:
        stat = overlay.stat
        kind: Any = (
            pd.CategoricalDtype(list(stat.values), ordered=True) if stat.ordered else "Int64"
        )
        for side, values in zip(("first", "second"), overlay.values, strict=True):
            columns[f"{side}_{stat.name}"] = pd.array([values.get(s) for s in dates], dtype=kind)
    return pd.DataFrame(columns, index=pd.Index(dates.values(), name="date"))


def orders(differences: Sequence["OrderDifference"]) -> pd.DataFrame:
    rows = [
        (
            each.date,
            each.person,
            *("; ".join(order.text for order in side) for side in (each.first, each.second)),
            each.by_player,
        )
        for each in differences
    ]
    return pd.DataFrame(rows, columns=["date", "person", "first", "second", "by_player"])
