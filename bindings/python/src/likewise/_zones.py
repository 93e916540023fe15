"""Time zones of outputs. The engine computes wall-clock times, so the zone is inferred here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta, timezone, tzinfo
from itertools import islice
from typing import Any

from ._libraries import unbox_scalar
from ._messages import Message

_WORDING = "the examples do not determine this row's offset from UTC"
ZONE_DOUBT = Message(_WORDING, "doubt-zone-offset", _WORDING)

_TEXT_OFFSET = re.compile(r"\d:\d\d(?:\.\d+)? ?(?:Z\b|UTC\b|GMT\b|([+-])([01]\d):?([0-5]\d)?\b)")


@dataclass(frozen=True)
class ZoneRule:
    """Which zone an output has, and the rows on which the examples support that."""

    column_indices: tuple[int, ...]
    """The input columns that the program reads. Each `inputs` parameter has a value for each."""
    zone: tzinfo | None
    """The zone of the first example that has one."""
    source_index: int | None
    """The index in `inputs` of the value whose zone every example has. It overrides `zone`."""
    known_offsets: frozenset[tuple[timedelta | None, ...]] = frozenset()
    """The results of `_compute_offsets` on the examples."""
    has_several_zones: bool = False

    def localize_output(self, output: Any, inputs: Sequence[object]) -> Any:
        """Attach the zone to a naive `datetime` or `time`. A `date` is unchanged."""
        zone = self.zone if self.source_index is None else _get_zone(inputs[self.source_index])
        if isinstance(output, datetime) and (localize := getattr(zone, "localize", None)):
            # A pytz zone needs this call to select the offset for the date.
            return localize(output)
        return output.replace(tzinfo=zone) if isinstance(output, datetime | time) else output

    def is_uncertain(self, output: object, inputs: Sequence[object]) -> bool:
        """Return whether another rule that fits the examples gives another instant than `output`.

        A conversion between zones is learned as a constant shift, which holds only on rows whose
        offsets differ as an example's do.
        """
        if not isinstance(output, datetime | time):
            return False
        if self.source_index is None and self.has_several_zones:
            return True
        is_in_transition = output.replace(fold=1).utcoffset() != output.utcoffset()
        return is_in_transition or self._compute_offsets(output, inputs) not in self.known_offsets

    def _compute_offsets(
        self, output: datetime | time, inputs: Sequence[object]
    ) -> tuple[timedelta | None, ...]:
        """Return the output's offset relative to each input that has one, or else to UTC."""
        offset = output.utcoffset()
        if offset is None:
            return (None,)
        input_offsets = [found for found in map(_get_offset, inputs) if found is not None]
        # The engine can read an offset in text, and may have learned to convert from it.
        has_text_source = self.source_index is not None and isinstance(
            inputs[self.source_index], str
        )
        if not input_offsets or (has_text_source and not self.has_several_zones):
            return (None, offset)
        return tuple(offset - input_offset for input_offset in input_offsets)


def infer_zone_rule(
    examples: Mapping[int, object], columns: Mapping[int, Iterable[object]]
) -> ZoneRule | None:
    """Infer the rule from `examples`, by row, or return `None` if none of them has a zone."""
    outputs = {row: value for row, value in examples.items() if isinstance(value, datetime | time)}
    zones = [output.tzinfo for output in outputs.values()]
    if not any(zones):
        return None
    heads = [list(islice(column, max(outputs) + 1)) for column in columns.values()]
    rows = [[unbox_scalar(head[row]) for head in heads] for row in outputs]
    # Compared by name, because pytz has an object for each offset of a zone.
    zone_names = list(map(str, zones))
    source_indices = (
        index
        for index in range(len(heads))
        if [str(_get_zone(inputs[index])) for inputs in rows] == zone_names
    )
    rule = ZoneRule(
        column_indices=tuple(columns),
        zone=next(filter(None, zones)),
        source_index=next(source_indices, None),
        has_several_zones=len(set(zone_names)) > 1,
    )
    return replace(
        rule, known_offsets=frozenset(map(rule._compute_offsets, outputs.values(), rows))
    )


def _get_zone(value: object) -> tzinfo | None:
    if not isinstance(value, str):
        return getattr(value, "tzinfo", None)
    if not (match := _TEXT_OFFSET.search(value)):
        return None
    sign, hours, minutes = match.groups("0")
    offset = timedelta(hours=int(hours), minutes=int(minutes))
    return timezone(-offset if sign == "-" else offset)


def _get_offset(value: object) -> timedelta | None:
    zone = _get_zone(value)
    return zone.utcoffset(value if isinstance(value, datetime) else None) if zone else None
