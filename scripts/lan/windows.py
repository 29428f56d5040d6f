"""The Windows program under Wine, among Linux ones. .ci/windows names it in GAROU_WINDOWS."""

import os
from pathlib import Path

from network import Host, Network, Program, check
from trials import TITLE, roll_is_seen, seen_once, trial


def under_wine(host: Host, *arguments: str | Path) -> Program:
    return host.start(os.environ["WINELOADER"], os.environ["GAROU_WINDOWS"], *arguments)


def windows_hosts_an_evening_is_found_and_survives_a_kill(network: Network, full: bool) -> None:
    first, second, third = network.hosts(3, versions=(4,))
    serve = ("serve", network.folder / "table.garou", "--title", TITLE, "--pack", "saint-aubrac", "--json")
    hub = under_wine(first, *serve)
    code = hub.code
    check(second.finds()[0]["title"] == TITLE, "the table was not announced")
    anne, bruno = second.join(TITLE, "Anne", code), third.join(TITLE, "Bruno", code)
    for line in ("pc Anne Roux: midwife, keeps bees, a limp", "note sneezewort", "go mill", "face The dog d6"):
        anne.type(line)
    bruno.sees("The dog")
    roll_is_seen("before-the-kill", anne, bruno)

    hub.kill()
    anne.sees("Offline")
    anne.type("roll d6: typed-offline")
    under_wine(first, *serve)
    seen_once(["typed-offline"], anne, bruno)
    carla = under_wine(first, "join", "10.77.0.1", "--plain", "--name", "Carla", "--code", code)
    carla.type("log all")
    carla.sees("before-the-kill")
    roll_is_seen("after-the-kill", carla, anne, bruno)
    check(not bruno.having("sneezewort") + carla.having("sneezewort"), "a note reached another player")
    _, story = under_wine(first, "export", network.folder / "table.garou", "--log").finish()
    check("after-the-kill" in story, f"the export was: {story[-300:]}")

    code = second.serve("New moon", file="other.garou").code
    denis = under_wine(first, "join", "New moon", "--plain", "--name", "Denis", "--code", code)
    roll_is_seen("found-from-windows", denis)


if "GAROU_WINDOWS" in os.environ:
    trial(windows_hosts_an_evening_is_found_and_survives_a_kill)
