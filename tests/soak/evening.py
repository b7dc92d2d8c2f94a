"""The fullest table in real time: game after game, before a screen and a camera."""

from collections import Counter

from tests.benchmark.fullest import LIMIT_MIB, fullest_table, play_a_round

# How much the peak may rise in the second half.
SLACK_MIB = 5


def evening(rounds):
    """Returns whether its memory levelled off, and under the limit."""
    counts, peaks, processes = Counter(), [], set()
    with fullest_table(rounds) as table:
        for _ in range(rounds):
            counts += play_a_round(table)
            peaks.append(sum(table.peaks_mib()))
            processes.update(table.children())
    assert len(processes) == 2, "the screen or the camera started again"
    print("With a screen and a camera:")
    for name, total in sorted(counts.items()):
        print(f"  {total:,} {name}")
    print("  peak MiB after each round:", *(f"{peak:.1f}" for peak in peaks), flush=True)
    return peaks[-1] <= min(LIMIT_MIB, peaks[(rounds - 1) // 2] + SLACK_MIB)
