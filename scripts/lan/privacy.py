"""Private links between terminals. GAROU_RELEASED adds trials with a Garou from before there were any."""

import os
import shutil
import sys
from pathlib import Path

from network import Host, Network, Program, check
from trials import FETCH, TITLE, roll_is_seen, trial

HUB, BETWEEN = "10.77.0.1", "10.77.0.2"


def overhear(host: Host, port: int, to: str, to_port: int = 7613) -> Path:
    heard = host.home / f"heard-{port}"
    script = Path(__file__).with_name("between.py")
    host.start(sys.executable, script, str(port), to, str(to_port), heard).sees("listening")
    return heard


def sit(host: Host, address: str, name: str, code: str, *flags: str, **variables: str) -> Program:
    return host.start(host.network.binary, "join", address, "--plain", "--name", name, "--code", code,
                      *flags, **variables)


@trial
def somebody_between_two_terminals_reads_no_word_of_a_note(network: Network, full: bool) -> None:
    first, second, third = network.hosts(3)
    code, heard = first.serve(TITLE).code, overhear(second, 7613, HUB)
    anne = sit(third, BETWEEN, "Anne", code)
    bruno = sit(third, BETWEEN, "Bruno", code, GAROU_PLAIN_WIRE="1")
    for player, word in (anne, "sneezewort"), (bruno, "feverfew"):
        player.type(f"note {word}")
        player.sees(word)
    check(b"feverfew" in heard.read_bytes(), "a plain link could not be read, so this proves nothing")
    check(b"sneezewort" not in heard.read_bytes(), "a note was read on its way")
    anne.type("seats")
    check("Anne" in anne.sees("Private links") and "Bruno" in anne.sees("Plain links"), f"{anne.lines}")


@trial
def an_impostor_with_the_tables_id_is_told_nothing(network: Network, full: bool) -> None:
    first, second, third = network.hosts(3)
    # This file is from before certificates, so its two copies share an id and each makes its own.
    for name in "table", "impostor":
        shutil.copy(Path(__file__).parents[2] / "tests/fixtures/table-1.garou", network.folder / f"{name}.garou")
    hub = first.serve(TITLE)
    code = hub.code
    anne = third.join(HUB, "Zoe", code)
    hub.stop()

    impostor = second.garou("serve", network.folder / "impostor.garou", "--json")
    anne.sees("cannot prove that it is your table")
    impostor.stop()
    impostor = second.start(network.binary, "serve", network.folder / "impostor.garou", "--json", "--listen",
                            "127.0.0.1:7000", GAROU_PLAIN_WIRE="1")
    impostor.sees('"key"')
    heard = overhear(second, 7613, "127.0.0.1", 7000)
    status, said = sit(third, BETWEEN, "Zoe", code).finish()
    check(status != 0 and "cannot prove that it is your table" in said, f"it said: {said}")
    answers = [word for word in (b"welcome", b"waiting", b"turned_away") if word in heard.read_bytes()]
    check(b"protocol" in heard.read_bytes() and not answers, f"the impostor was sent a hello: {answers}")

    # The real table is known again wherever its file goes.
    shutil.copy(network.folder / "table.garou", network.folder / "moved.garou")
    second.serve(TITLE, file="moved.garou")
    roll_is_seen("after-the-move", anne)


@trial
def the_host_is_told_how_far_another_device_has_got(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    gm = first.garou("host", "--plain", "--name", "Greta")
    gm.type("invite")
    gm.sees("No other device has reached this table")
    second.run(sys.executable, "-c", FETCH, f"http://{HUB}:7613/")
    gm.type("invite")
    gm.sees(f"{BETWEEN} has loaded the page")


def a_released_client_and_a_released_hub_are_played_with(network: Network, full: bool) -> None:
    released, (first, second) = os.environ["GAROU_RELEASED"], network.hosts(2)
    code = first.serve(TITLE).code
    anne = second.start(released, "join", TITLE, "--plain", "--name", "Anne", "--code", code)
    anne.type("say Anne is here")
    anne.sees("Anne is here")
    roll_is_seen("old-client", anne, second.join(TITLE, "Bruno", code))
    code = second.start(released, "serve", network.folder / "old.garou", "--json").code
    carla = first.join(BETWEEN, "Carla", code)
    carla.sees("This link is plain")
    roll_is_seen("old-hub", carla)


if "GAROU_RELEASED" in os.environ:
    trial(a_released_client_and_a_released_hub_are_played_with)
