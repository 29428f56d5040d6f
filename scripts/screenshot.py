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
from html import escape
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COLUMNS, ROWS = 112, 28
CELL_WIDTH, CELL_HEIGHT, MARGIN = 8.4, 18, 14
PAPER, INK = "#16181f", "#dcd8cc"
COLOURS = {1: "#ee7a72", 2: "#96cc8a", 5: "#d39be0", 6: "#7cc7d6"}
# The arms of each box character, drawn as lines so that they join in any font.
ARMS = {"─": "we", "│": "ns", "┌": "es", "┐": "ws", "└": "ne", "┘": "nw"}


def capture(garou: str, folder: Path) -> str:
    """Plays the tests' town, and returns Anne's screen with its colour codes."""

    def environment(seat: str) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "GAROU_ASCII")}
        return {**kept, "GAROU_HOME": str(folder / seat), "GAROU_NO_MDNS": "1"}

    def join(seat: str) -> list[str]:
        entry = ["--key", table["key"]] if seat == "GM" else ["--code", table["code"]]
        return [garou, "join", table["address"], "--name", seat, *entry]

    def tmux(*arguments: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / "tmux"), *arguments]
        return subprocess.check_output(command, env=environment("Anne"), encoding="utf-8")

    def wait_for(text: str) -> None:
        deadline = time.monotonic() + 10
        while text not in (screen := tmux("capture-pane", "-p")):
            if time.monotonic() > deadline:
                sys.exit(f"The client never showed {text!r}:\n{screen}")
            time.sleep(0.05)

    serve = [garou, "serve", str(folder / "table.garou"), "--listen", "127.0.0.1:0", "--json", "--seed", "7"]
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
        evening = re.findall(r"^(\w+)> (.*)$", (ROOT / "tests/terminal/town.txt").read_text("utf-8"), re.M)
        for seat, line in evening:
            subprocess.run(join(seat), env=environment(seat), input=line.encode(), capture_output=True, check=True)
        tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), *join("Anne"))
        wait_for("seeded")
        tmux("send-keys", "guide off", "Enter", "Right", "Left", "face mill")
        wait_for("No dice")
        return tmux("capture-pane", "-p", "-e", "-N")
    finally:
        # With the hub gone a client would wait for it, so every process is ended here.
        subprocess.run(["tmux", "-S", str(folder / "tmux"), "kill-server"], capture_output=True)
        for process in reversed(running):
            process.terminate()
            process.wait()


def cells(screen: str) -> Iterator[tuple[int, int, str, tuple[str, bool, bool, bool]]]:
    """Yields the row, the column, the character, and its colour, bold, dim and reverse."""
    colour, bold, dim, reverse = INK, False, False, False
    for y, row in enumerate(screen.splitlines()):
        x = 0
        for codes, character in re.findall(r"\x1b\[([\d;]*)m|(.)", row):
            if character:
                yield y, x, character, (colour, bold, dim, reverse)
                x += 1
                continue
            for code in re.findall(r"38;5;\d+|\d+", codes or "0"):
                number = int(code.split(";")[-1])
                if ";" in code or 30 <= number <= 39:
                    colour = COLOURS.get(number % 10, INK)
                elif number == 0:
                    colour, bold, dim, reverse = INK, False, False, False
                else:
                    bold = number == 1 or bold and number != 22
                    dim = number == 2 or dim and number != 22
                    reverse = number == 7 or reverse and number != 27


def picture(screen: str) -> str:
    shapes, strokes = [], []
    for (y, style, is_box), group in groupby(cells(screen), lambda cell: (cell[0], cell[3], cell[2] in ARMS)):
        run = list(group)
        colour, bold, dim, reverse = style
        left, top, text = MARGIN + run[0][1] * CELL_WIDTH, MARGIN + y * CELL_HEIGHT, "".join(cell[2] for cell in run)
        if is_box:
            across, down = CELL_WIDTH / 2, CELL_HEIGHT / 2
            arm = {"w": f"h-{across}", "e": f"h{across}", "n": f"v-{down}", "s": f"v{down}"}
            for index, character in enumerate(text):
                centre = f"M{left + index * CELL_WIDTH + across:.1f} {top + down}"
                strokes += [centre + arm[way] for way in ARMS[character]]
            continue
        if reverse:
            shapes.append(f'<rect x="{left:.1f}" y="{top}" width="{len(text) * CELL_WIDTH:.1f}" height="{CELL_HEIGHT}" fill="{colour}"/>')
        look = f'fill="{PAPER if reverse else colour}"' + ' font-weight="bold"' * bold + ' opacity=".62"' * dim
        for words in re.finditer(r"\S+( \S+)*", text):
            place = f'x="{left + words.start() * CELL_WIDTH:.1f}" y="{top + 13}" textLength="{len(words[0]) * CELL_WIDTH:.1f}"'
            shapes.append(f"<text {place} {look}>{escape(words[0])}</text>")
    width, height = round(COLUMNS * CELL_WIDTH + 2 * MARGIN), ROWS * CELL_HEIGHT + 2 * MARGIN
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
        ' font-family="\'DejaVu Sans Mono\', Menlo, Consolas, monospace" font-size="14" role="img">',
        "<title>Garou in a terminal: a player is about to face a locked problem</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>',
        f'<path stroke="#5b5f6b" d="{"".join(strokes)}"/>',
        *shapes,
        "</svg>\n",
    ])


if __name__ == "__main__":
    binary = os.path.abspath(sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/debug/garou")
    with tempfile.TemporaryDirectory() as scratch:
        drawn = picture(capture(binary, Path(scratch)))
    (ROOT / "docs/images/terminal.svg").write_text(drawn, "utf-8")
