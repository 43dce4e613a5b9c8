"""Draw latency.py's medians as an SVG for the README."""

from pathlib import Path
from typing import Any

MEASURES = {"first": "First sentence", "reply": "Six words of answer", "done": "Whole reply"}
COLOURS = ("#9a9a9a", "#b5d3ee", "#68a6dc", "#14609f")
LEFT, WIDTH, ROW = 180, 430, 21


def draw(sides: dict[str, dict[str, Any]], path: Path) -> None:
    longest = max(side[key][0] for side in sides.values() for key in MEASURES)
    parts, y = [], 8
    for key, title in MEASURES.items():
        parts.append(f'<text x="12" y="{y + 16}" font-weight="bold">{title}, median</text>')
        for (name, side), colour in zip(sides.items(), COLOURS, strict=True):
            y, seconds = y + ROW, side[key][0]
            bar = max(2, round(WIDTH * seconds / longest))
            parts += [
                f'<text x="{LEFT - 8}" y="{y + 16}" text-anchor="end">{name}</text>',
                f'<rect x="{LEFT}" y="{y + 4}" width="{bar}" height="15" fill="{colour}"/>',
                f'<text x="{LEFT + bar + 6}" y="{y + 16}">{seconds * 1000:,.0f} ms</text>',
            ]
        y += ROW + 10
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 80}" height="{y}" '
        'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="white"/>'
    )
    path.write_text("\n".join([head, *parts, "</svg>\n"]), "utf-8")
