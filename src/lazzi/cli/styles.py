"""Colour, wrapping and tables in a terminal. What is printed is never read as markup."""

import os
import shutil
from collections.abc import Sequence
from typing import Any

import typer

from lazzi.cli.output import tame

_EFFECTS = ("bold", "dim", "italic")


def styled(text: str, style: str) -> str:
    """`style` is effects and a colour, as in "bold yellow"."""
    marks: dict[str, Any] = {}
    for word in style.split():
        if word in _EFFECTS:
            marks[word] = True
        elif not os.environ.get("NO_COLOR"):
            marks["fg"] = word
    return typer.style(tame(text), **marks) if marks and text else tame(text)


def show(text: str, whole: bool = True) -> None:
    """Styles are dropped if this is no terminal. A `whole` line is wrapped, and ended."""
    from wcwidth import wrap

    if whole:
        width = columns()
        text = "\n".join("\n".join(wrap(line, width)) for line in text.split("\n"))
    typer.echo(text, nl=whole)


def columns() -> int:
    return max(shutil.get_terminal_size().columns, 20)


def show_table(headings: Sequence[str], rows: Sequence[tuple[Sequence[str], str]]) -> None:
    """Each row is its cells and its style. All but the first column are figures."""
    from tabulate import tabulate

    cells = [[styled(cell, style) for cell in row] for row, style in rows]
    sides = ["left", *["right"] * (len(headings) - 1)]
    typer.echo(f"\n{tabulate(cells, headings, colalign=sides, disable_numparse=True)}\n")
