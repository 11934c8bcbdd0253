"""What has been learned about a table and its switches, as bytes to store or to replay from.

Version 3, little-endian:

    4 bytes       the version; shots that the lane's sensor missed, and those seen going backwards;
                  whether a gate has been found
    4 x 16 bits   masks of the dead, stuck, chattering and unplugged switches
    4 x 10 bytes  for each pin: how busy, racks absent, suspicion, and racks not lifted
    1 byte each   sightings of each outcome, for each row of habits.py
    2 x 16 bits   speed in mm/s and time in ms, for each of the latest trips from the gate
"""

import struct

from scorekeeper import Refused, const
from scorekeeper.scoring.pins import ALL_PINS
from scorekeeper.sensing import habits
from scorekeeper.sensing.health import Health
from scorekeeper.sensing.lane import GATE_LOOKS
from scorekeeper.sensing.odds import MOST_SIGHTINGS, Odds
from scorekeeper.sensing.story import BINS
from scorekeeper.sensing.travel import LONGEST_TRIP_MS, TRIPS_KEPT, Travel

VERSION = 3

_HEAD = "<4B4H"
_HEAD_BYTES = const(12)
_SEEN_AT = const(52)
_TRIPS_AT = _SEEN_AT + habits.CELLS
_TRIP = "<2H"
_TRIP_BYTES = const(4)
_FASTEST = const(20_000)  # In mm/s.

_VERSION_1_BYTES = const(370)
_VERSION_2_TRIPS_AT = const(469)

BLANK = bytes((VERSION,)) + bytes(_TRIPS_AT - 1)  # That of a console which has seen no table.


def pack(health: Health, odds: Odds, travel: Travel) -> bytes:
    lane = health.unseen_shots, health.backward_shots, health.gate_found
    masks = health.dead, health.stuck, health.chattering, health.unplugged
    parts = [struct.pack(_HEAD, VERSION, *(lane + masks))]
    parts += [bytes(counter) for counter in _counters(health) + [odds.seen]]
    parts += [struct.pack(_TRIP, *trip) for trip in travel.trips]
    return b"".join(parts)


def unpack(memory: bytes, health: Health, odds: Odds, travel: Travel) -> None:
    """Raises `Refused`, and changes nothing, unless some release could have written this."""
    if len(memory) == _VERSION_1_BYTES and memory[0] == 1:
        memory = _from_version_1(memory)
    elif len(memory) >= _VERSION_2_TRIPS_AT and memory[0] == 2:
        memory = _from_version_2(memory)
    trips = _read_trips(memory[_TRIPS_AT:])
    whole = len(memory) == _TRIPS_AT + _TRIP_BYTES * len(trips) and memory[0] == VERSION
    if not whole or max(memory[_HEAD_BYTES:_TRIPS_AT]) > MOST_SIGHTINGS:
        raise Refused("that is not a referee's memory which this version knows")
    _, health.unseen_shots, health.backward_shots, found, *masks = struct.unpack_from(_HEAD, memory)
    health.gate_found = bool(found)
    health.dead, health.stuck, health.chattering, health.unplugged = (m & ALL_PINS for m in masks)
    for number, counter in enumerate(_counters(health)):
        at = _HEAD_BYTES + 10 * number
        counter[:] = memory[at : at + 10]
    health.sum_up()
    odds.recall(memory[_SEEN_AT:_TRIPS_AT])
    travel.recall(trips)


def _read_trips(packed: bytes) -> list[tuple[int, int]]:
    """Leaves out any that is impossible, so that the memory's length does not add up."""
    count = min(len(packed) // _TRIP_BYTES, TRIPS_KEPT)
    trips = [struct.unpack_from(_TRIP, packed, _TRIP_BYTES * at) for at in range(count)]
    return [
        (speed, ms) for speed, ms in trips if 0 < speed <= _FASTEST and 0 < ms <= LONGEST_TRIP_MS
    ]


def _from_version_1(old: bytes) -> bytes:
    """It had no gate and no racks not lifted, and its two habits were as wide as paces."""
    habits_at = 40 + habits.LIFTS_FIRST
    head = bytes((VERSION, old[1], 0, 0)) + old[2:40] + bytes(10)
    new = head + old[40 : habits_at + 2] + old[habits_at + BINS :][:2]
    return new + bytes(_TRIPS_AT - len(new))


def _from_version_2(old: bytes) -> bytes:
    """It counted a deck beam and a gate apart, and a gate's weights only as clean or not."""
    trips = old[_VERSION_2_TRIPS_AT:]
    has_gate = bool(trips)
    seen = bytearray(habits.CELLS)
    # Where each run of cells was, where it goes, and its length.
    runs = [(51, habits.REACH, habits.LIFTS_FIRST), (425, habits.LIFTS_FIRST, 8)]
    if has_gate:  # Its strays left out the weights sent back, so they would mislead now.
        runs += [(441, habits.HIT_UNSEEN, 4)]
    else:
        runs += [(337, habits.STRAY, 2 * BINS), (433, habits.STRAY_BEFORE_FIRST, 8)]
        runs += [(445, habits.SHOT_LOOK + GATE_LOOKS, 9), (454, habits.STRAY_LOOK + GATE_LOOKS, 9)]
    for old_at, new_at, length in runs:
        seen[new_at : new_at + length] = old[old_at : old_at + length]
    return bytes((VERSION, old[1], old[2], has_gate)) + old[3:51] + bytes(seen) + trips


def _counters(health: Health) -> list[bytearray]:
    return [health.busy, health.racks_absent, health.never_fell, health.not_lifted]
