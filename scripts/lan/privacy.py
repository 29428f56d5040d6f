"""Who can read a link, and who is let in at all."""

import base64
import json
import shutil
import sys
from pathlib import Path

from network import PATIENCE, Host, Network, Program, check
from trials import FETCH, TITLE, roll_is_seen, trial

HUB, BETWEEN = "10.77.0.1", "10.77.0.2"
PROJECT = Path(__file__).resolve().parents[2]
ASK = """import socket, sys
link = socket.create_connection((sys.argv[1], int(sys.argv[2])))
link.sendall(sys.argv[3].encode())
print(link.makefile("rb").read())"""
GET = "GET / HTTP/1.1\r\nHost: localhost\r\n"
UPGRADE = ("Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
           "Sec-WebSocket-Key: Z2Fyb3UgaXMgYSBnYW1lIQ==\r\n")


def overhear(host: Host, port: int, to: str, to_port: int = 7613) -> Path:
    heard = host.home / f"heard-{port}"
    script = Path(__file__).with_name("between.py")
    host.start(sys.executable, script, str(port), to, str(to_port), heard).sees("listening")
    return heard


def sit(host: Host, address: str, name: str, code: str, *flags: str, **variables: str) -> Program:
    return host.start(host.network.binary, "join", address, "--plain", "--name", name, "--code", code,
                      *flags, **variables)


def ask(host: Host, address: str, port: int, headers: str = "") -> str:
    """All that the hub says to one request, until it hangs up."""
    return host.run(sys.executable, "-c", ASK, address, str(port), f"{GET}{headers}\r\n")


def found_in(heard: Path, *words: str) -> list[str]:
    everything = heard.read_bytes()
    return [word for word in words if word.encode() in everything]


def check_that_a_plain_link_is_read(hubs_host: Host, code: str) -> None:
    """Only the hub's own machine can have one. The code goes one way alone, and masked."""
    heard = overhear(hubs_host, 7000, "127.0.0.1")
    bruno = sit(hubs_host, "127.0.0.1:7000", "Bruno", code, GAROU_PLAIN_WIRE="1")
    bruno.type("note mugwort")
    bruno.sees("mugwort")
    words = [code, "token", "mugwort"]
    check(found_in(heard, *words) == words, "a plain link could not be read, so this proves nothing")


@trial
def somebody_between_a_phone_and_the_hub_reads_no_note_code_or_token(network: Network, full: bool) -> str:
    first, second, third = network.hosts(3)
    hub, heard = first.serve(TITLE), overhear(second, 7613, HUB)
    key = json.loads(hub.sees('"key"'))["key"]
    check_that_a_plain_link_is_read(first, hub.code)

    phone = third.start("node", PROJECT / "client-web/tests/phone.js", f"http://{BETWEEN}:7613/#code={hub.code}", key)
    token = phone.sees("token: ", patience=4 * PATIENCE).split()[-1]
    check(phone.finish()[0] == 0, f"the phone failed: {phone.lines}")
    upload = base64.b64encode(b"GM: henbane").decode()
    read = found_in(heard, hub.code, key, token, "sneezewort", "toadflax", "feverfew", "Hellebore", "henbane", upload)
    check(not read, f"these were read on their way: {read}")
    check(found_in(heard, "101 Switching Protocols"), "the phone's link went another way")
    return f"{heard.stat().st_size} bytes searched"


@trial
def somebody_between_a_terminal_and_the_hub_reads_no_note_or_code(network: Network, full: bool) -> None:
    first, second, third = network.hosts(3)
    code, heard = first.serve(TITLE).code, overhear(second, 7613, HUB)
    check_that_a_plain_link_is_read(first, code)
    anne = sit(third, BETWEEN, "Anne", code)
    carla = sit(third, BETWEEN, "Carla", code, GAROU_PLAIN_WIRE="1")
    for player, word in (anne, "sneezewort"), (carla, "feverfew"):
        player.type(f"note {word}")
        player.sees(word)
    read = found_in(heard, code, "token", "sneezewort", "feverfew")
    check(heard.stat().st_size > 0 and not read, f"these were read on their way: {read}")


@trial
def a_plain_link_from_another_machine_is_told_what_to_do_and_never_greeted(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    serve = ("serve", network.folder / "table.garou", "--title", TITLE, "--json", "--open")
    first.start(network.binary, *serve, GAROU_PLAIN_WIRE="1").sees('"key"')
    for address in HUB, "fd77::1":
        for subprotocol in "garou.v1", "garou.v1.json":
            said = ask(second, address, 7613, f"{UPGRADE}Sec-WebSocket-Protocol: {subprotocol}\r\n")
            check("turned_away" in said and "TLS or Noise" in said and TITLE not in said, f"it said: {said}")


@trial
def a_peer_beyond_the_local_network_is_refused_unless_listen_names_an_address(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    first.serve(TITLE)
    first.serve(TITLE, "--listen", "[::]:7700", file="other.garou")
    # These addresses are kept for documentation. Each end is routed to the other, as across the internet.
    for near, far, neighbour in (("198.51.100.1", "203.0.113.2", "203.0.113.1/24"),
                                 ("2001:db8:1::1", "2001:db8:2::2", "2001:db8:2::1/64")):
        for host, own, other in (first, near, far), (second, far, near):
            host.ip(f"addr add {own} dev eth0")
            host.ip(f"route add {other} dev eth0 src {own}")
        said = ask(second, near, 7613)
        check("403" in said and "--listen" in said and "<title>" not in said, f"{far} was told: {said[:300]}")
        check("<title>Garou" in ask(second, near, 7700), f"--listen did not let {far} in")
        first.ip(f"addr add {neighbour} dev eth0")
        check("<title>Garou" in ask(second, near, 7613), f"{far} is on the hub's link now, and was refused")


@trial
def an_impostor_with_the_tables_id_is_told_nothing(network: Network, full: bool) -> None:
    first, second, third = network.hosts(3)
    # This file is from before certificates, so its two copies share an id and each makes its own.
    for name in "table", "impostor":
        shutil.copy(PROJECT / "tests/fixtures/table-1.garou", network.folder / f"{name}.garou")
    hub = first.serve(TITLE)
    code = hub.code
    anne = third.join(HUB, "Zoe", code)
    hub.stop()

    impostor = second.start(network.binary, "serve", network.folder / "impostor.garou", "--json", GAROU_LOG="debug")
    anne.sees("cannot prove that it is your table")
    status, said = sit(third, BETWEEN, "Zoe", code).finish()
    check(status != 0 and "cannot prove that it is your table" in said, f"it said: {said}")
    impostor.stop()
    check(impostor.having("opened") and not impostor.having("seated") + impostor.having("turned away"),
          f"the impostor was sent a hello: {impostor.lines}")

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
