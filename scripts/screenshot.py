#!/usr/bin/env python3
"""Draws the README's picture from the real client. Needs tmux.

usage: scripts/screenshot.py [GAROU]      (default: target/debug/garou)
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 80, 24
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 14
PAPER, INK = "#12141c", "#dcd8cc"
THEME = {1: "#ee7a72", 2: "#96cc8a", 4: "#7f9ff0", 5: "#d39be0", 6: "#7cc7d6"}
# The arms of each box character, drawn as lines so that they join in any font.
ARMS = {
    "─": "we", "━": "we", "│": "ns", "┌": "es", "┐": "ws", "└": "ne", "┘": "nw", "╭": "es", "╮": "ws",
    "╰": "ne", "╯": "nw", "├": "nes", "┤": "nws", "┬": "wes", "┴": "wen", "┼": "nesw",
}  # fmt: skip
# The part of its cell that each block fills: left, top, width and height.
BLOCKS = {"▄": (0, 0.5, 1, 0.5), "▀": (0, 0, 1, 0.5), "█": (0, 0, 1, 1), "▌": (0, 0, 0.4, 1)}
EVENING = ROOT / "tests/terminal/toll-house.txt"


@dataclass(frozen=True)
class Style:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    dim: bool = False
    reverse: bool = False


@dataclass(frozen=True)
class Cell:
    row: int
    column: int
    character: str
    style: Style


def capture(garou: str, folder: Path) -> list[str]:
    """Plays the evening, and returns Anne's scene and her map, with their colour codes."""

    def environment(seat: str) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "GAROU_ASCII")}
        return {**kept, "GAROU_HOME": str(folder / seat), "GAROU_NO_MDNS": "1", "COLORFGBG": "15;0"}

    def join(seat: str) -> list[str]:
        entry = ["--key", table["key"]] if seat == "GM" else ["--code", table["code"]]
        return [garou, "join", table["address"], "--name", seat, *entry]

    def tmux(*arguments: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / "tmux"), *arguments]
        return subprocess.check_output(command, env=environment("Anne"), encoding="utf-8")

    def screen_after(keys: list[str], text: str) -> str:
        tmux("send-keys", *keys)
        deadline = time.monotonic() + 10
        while text not in (screen := tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                sys.exit(f"The client never showed {text!r}:\n{screen}")
            time.sleep(0.05)
        return tmux("capture-pane", "-p", "-e", "-N")

    serve = [garou, "serve", str(folder / "table.garou"), "--listen", "127.0.0.1:0", "--json"]
    running = [subprocess.Popen(serve, env=environment("hub"), stdout=subprocess.PIPE)]
    try:
        assert running[0].stdout
        table = json.loads(running[0].stdout.readline())
        for seat in ("GM", "Anne", "Bruno"):
            pipe = subprocess.PIPE
            client = subprocess.Popen(join(seat), env=environment(seat), stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
            running.append(client)
            assert client.stdin and client.stdout
            client.stdin.write(b"seats\n")
            client.stdin.flush()
            client.stdout.readline()
        for seat, line in re.findall(r"^(\w+)> (.*)$", EVENING.read_text("utf-8"), re.M):
            subprocess.run(join(seat), env=environment(seat), input=line.encode(), capture_output=True, check=True)
        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), *join("Anne"))
        screen_after([], "[Now]")
        scene = screen_after(["guide off", "Enter", "Right", "Left", "Down"], "Enter take it")
        return [scene, screen_after(["Right"], "All cards")]
    finally:
        # With the hub gone a client would wait for it, so every process is ended here.
        subprocess.run(["tmux", "-S", str(folder / "tmux"), "kill-server"], capture_output=True)
        for process in reversed(running):
            process.terminate()
            process.wait()


def colour(index: int) -> str:
    """One of a terminal's 256."""
    if index < 16:
        return THEME.get(index % 8, INK)
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = [(index - 16) // step % 6 for step in (36, 6, 1)]
    return "#" + "".join(f"{level and 55 + 40 * level:02x}" for level in levels)


def restyled(style: Style, code: str) -> Style:
    number = int(code.split(";")[-1])
    if ";" in code:
        is_ink = code.startswith("38")
        return replace(style, ink=colour(number)) if is_ink else replace(style, paper=colour(number))
    if 30 <= number <= 37:
        return replace(style, ink=colour(number - 30))
    changes: dict[int, dict[str, Any]] = {
        1: {"bold": True}, 2: {"dim": True}, 7: {"reverse": True}, 22: {"bold": False, "dim": False},
        27: {"reverse": False}, 39: {"ink": INK}, 49: {"paper": PAPER},
    }  # fmt: skip
    return replace(style, **changes.get(number, {})) if number else Style()


def cells(screen: str) -> Iterator[Cell]:
    style = Style()
    for row, line in enumerate(screen.splitlines()):
        column = 0
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                shown = replace(style, ink=style.paper, paper=style.ink) if style.reverse else style
                yield Cell(row, column, character, shown)
                column += 1
                continue
            for code in re.findall(r"[34]8;5;\d+|\d+", codes or "0"):
                style = restyled(style, code)


def rectangle(cell: Cell, part: tuple[float, ...], fill: str) -> str:
    left, top, width, height = part
    place = f'x="{(cell.column + left) * CELL_WIDTH:g}" y="{(cell.row + top) * CELL_HEIGHT:g}"'
    return f'<rect {place} width="{width * CELL_WIDTH:g}" height="{height * CELL_HEIGHT:g}" fill="{fill}"/>'


def strokes(cell: Cell) -> str:
    across, down = CELL_WIDTH / 2, CELL_HEIGHT / 2
    centre = f"{cell.column * CELL_WIDTH + across:g} {cell.row * CELL_HEIGHT + down:g}"
    left, top = cell.column * CELL_WIDTH, cell.row * CELL_HEIGHT
    ends = {
        "w": f"{left} {top + down:g}", "e": f"{left + CELL_WIDTH} {top + down:g}",
        "n": f"{left + across:g} {top}", "s": f"{left + across:g} {top + CELL_HEIGHT}",
    }  # fmt: skip
    arms = [ends[way] for way in ARMS[cell.character]]
    if cell.character in "╭╮╰╯":
        return f"M{arms[0]}Q{centre} {arms[1]}"
    return "".join(f"M{centre}L{arm}" for arm in arms)


def kind(character: str) -> str:
    return "heavy" if character == "━" else "line" if character in ARMS else "block" if character in BLOCKS else "text"


def shapes(screen: str) -> Iterator[str]:
    drawn = list(cells(screen))
    for (_, paper), group in groupby(drawn, lambda cell: (cell.row, cell.style.paper)):
        run = list(group)
        if paper != PAPER:
            yield rectangle(run[0], (0, 0, len(run), 1), paper)

    for (_, style, sort), group in groupby(drawn, lambda cell: (cell.row, cell.style, kind(cell.character))):
        run = list(group)
        faint = ' opacity=".58"' * style.dim
        if sort == "block":
            yield from (rectangle(cell, BLOCKS[cell.character], style.ink) for cell in run)
        elif sort == "text":
            look = f'fill="{style.ink}"' + ' font-weight="bold"' * style.bold + faint
            for word in re.finditer(r"\S+", "".join(cell.character for cell in run)):
                across = " ".join(str(cell.column * CELL_WIDTH) for cell in run[word.start() : word.end()])
                yield f'<text x="{across}" y="{run[0].row * CELL_HEIGHT + 14}" {look}>{escape(word[0])}</text>'
        else:
            look = f'stroke="{style.ink}" stroke-width="{3 if sort == "heavy" else 1}" fill="none"{faint}'
            yield f'<path {look} d="{"".join(map(strokes, run))}"/>'


def picture(screens: list[str], columns: int = COLUMNS, rows: int = ROWS) -> str:
    """The screens, one under another."""
    width, height = columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN
    whole = len(screens) * (height + MARGIN) - MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {whole}" width="{width}" height="{whole}"'
        ' font-family="\'DejaVu Sans Mono\', Menlo, Consolas, monospace" font-size="14.9" role="img">',
        "<title>Garou in a terminal: a player's scene, and the map of the town</title>",
        "<style>g g rect{shape-rendering:crispEdges}</style>",
    ]
    for index, screen in enumerate(screens):
        parts.append(f'<g transform="translate(0 {index * (height + MARGIN)})">')
        parts.append(f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>')
        parts += [f'<g transform="translate({MARGIN} {MARGIN})">', *shapes(screen), "</g></g>"]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    binary = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/debug/garou")
    with tempfile.TemporaryDirectory() as scratch:
        drawn = picture(capture(binary, Path(scratch)))
    (ROOT / "docs/images/terminal.svg").write_text(drawn, "utf-8")
