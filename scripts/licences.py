"""Reads `cargo metadata`, and prints the licences of the libraries, drawings and fonts that are built into garou."""

import json
import sys
from pathlib import Path


def main() -> None:
    metadata = json.loads(sys.stdin.buffer.read())
    needs = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    used: set[str] = set()
    waiting = [metadata["resolve"]["root"]]
    while waiting:
        package = waiting.pop()
        if package not in used:
            used.add(package)
            for dependency in needs[package]:
                if any(kind["kind"] is None for kind in dependency["dep_kinds"]):
                    waiting.append(dependency["pkg"])

    users_of_text: dict[str, list[str]] = {}
    for library in metadata["packages"]:
        if library["id"] in used and library["source"]:
            files = sorted(Path(library["manifest_path"]).parent.iterdir())
            texts = [
                file.read_text(encoding="utf-8", errors="replace")
                for file in files
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
            ]
            for text in texts or ["These name their licence, and ship no text of it."]:
                named = f"{library['name']} {library['version']} ({library['license']})"
                users_of_text.setdefault(text.strip(), []).append(named)
    for text, users in users_of_text.items():
        sys.stdout.buffer.write("\n".join(["=" * 78, *users, "", text, "", ""]).encode())
    for folder in ["bundled", "art/made"]:
        sys.stdout.buffer.write((Path(__file__).parents[1] / "client-web" / folder / "licences.txt").read_bytes())


if __name__ == "__main__":
    main()
