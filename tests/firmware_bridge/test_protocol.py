import tracemalloc
from binascii import crc_hqx

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.protocol import LONGEST_LINE, Decoder, Report, TrayState, encode

THROW = Report("7f3a", 12, TrayState.STILL, (1, 1, 3, 4, 5, 6))

reports = st.builds(
    Report,
    boot=st.text("abcXYZ019-_.:=", min_size=1, max_size=16),
    throw=st.integers(0, 10**9),
    state=st.sampled_from(TrayState),
    faces=st.lists(st.integers(1, 6), max_size=30).map(tuple),
    why=st.sampled_from(["", "nudged", "no-camera"]),
)


def framed(body):
    return b"$%s*%04X\n" % (body, crc_hqx(body, 0xFFFF))


@given(st.lists(reports, max_size=4), st.integers(1, 200))
def test_reports_arrive_as_they_were_sent_however_the_stream_is_cut(sent, size):
    stream, decoder = b"".join(map(encode, sent)), Decoder()
    assert [it for at in range(0, len(stream), size) for it in decoder.feed(stream[at : at + size])] == sent


@given(st.binary(max_size=400), st.integers(0, 30))
def test_the_frame_after_junk_or_half_a_line_counts(junk, cut):
    assert Decoder().feed(junk + encode(THROW)[:cut] + encode(THROW)) == [THROW]


def test_no_flipped_bit_gives_another_report():
    line = encode(THROW)
    for bit in range(8 * len(line)):
        damaged = (int.from_bytes(line) ^ 1 << bit).to_bytes(len(line))
        assert Decoder().feed(damaged) in ([], [THROW])


def test_endless_junk_is_not_kept():
    decoder, junk = Decoder(), b"x" * 10_000
    tracemalloc.start()
    decoder.feed(b"$T1 ")
    for _ in range(200):
        decoder.feed(junk)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10 * len(junk)
    assert decoder.feed(encode(THROW)) == [THROW]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (framed(b"T2 a 1 STILL R=1"), "start with $T1"),
        (framed(b"T1 a -1 STILL R=1"), "its throw"),
        (framed(b"T1 a 1 RESTING R=1"), "its state is none of EMPTY, MOVING"),
        (framed(b"T1 a 1 STILL R=17"), "digits from 1 to 6"),
        (framed(b"T1 a 1 STILL R="), "digits from 1 to 6"),
        (framed(b"T1 a 1 STILL why=x"), "needs R="),
        (framed(b"T1 1 STILL R=1"), "needs a boot"),
        (framed(b"T1 a 1 FAULT R=- why=\x1b[2J"), r"why=\x1b[2J"),
        (framed(b"T1 \xff 1 STILL R=1"), "115200 baud"),
        (framed(b"T1 a 1 STILL R=1 pad=" + b"x" * LONGEST_LINE), "longer than 120"),
        (b"155\r\n", "'155': it does not start with $"),
        (b"$123456789*0000", "its CRC should be 29B1"),
        (b"$123456789\n", "should end in *29B1"),
        (b"$123456789*9B\n", "should end in *29B1"),
    ],
)
def test_a_bad_line_is_rejected_with_its_reason(line, reason):
    assert Decoder().feed(line) == []
    [rejected] = Decoder().sift(line)
    assert reason in str(rejected)


@pytest.mark.parametrize(
    "report",
    [
        Report("a b", 1, TrayState.EMPTY),
        Report("a", 1, TrayState.STILL, (7,)),
        Report("a", 1, TrayState.FAULT, why="two words"),
        Report("a", 1, TrayState.STILL, (1,) * LONGEST_LINE),
    ],
)
def test_a_report_that_would_not_arrive_is_refused(report):
    with pytest.raises(ValueError, match="cannot carry"):
        encode(report)
