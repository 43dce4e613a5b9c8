"""How many bad lines the validator holds, and how many good ones.

python benchmarks/validator_accuracy.py FILE... [--show] [--ignore invented,promise]
"""

import argparse
from collections import Counter
from pathlib import Path

from validator_lines import read_rows, vet


def share(held: int, total: int) -> str:
    return f"{held}/{total} ({held / total:.1%})" if total else "-"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each line it gets wrong")
    parser.add_argument("--ignore", default="", help="reason codes that do not count as a hold")
    options = parser.parse_args()
    held: Counter[tuple[str, bool]] = Counter()
    total: Counter[tuple[str, bool]] = Counter()
    for row in (row for path in options.files for row in read_rows(path)):
        reasons = [reason for reason in vet(row) if reason.code not in options.ignore.split(",")]
        groups = ["all", f"language {row.locale}", f"world {row.world}"]
        for group in groups + [f"kind {row.kind}"] * row.hold:
            total[group, row.hold] += 1
            held[group, row.hold] += bool(reasons)
        if options.show and bool(reasons) != row.hold:
            why = "; ".join(f"{reason.code}: {reason.detail}" for reason in reasons)
            print(f"{row.kind} {row.npc}.{row.move} | {row.player} | {row.line} | {why}")
    print(f"{'':24}{'bad lines held':22}good lines held")
    for group in sorted({group for group, _ in total}):
        bad, good = (share(held[group, hold], total[group, hold]) for hold in (True, False))
        print(f"{group:24}{bad:22}{good}")


if __name__ == "__main__":
    main()
