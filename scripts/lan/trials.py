"""What must hold on a real network. Each trial gets a network of its own, and may return a figure.

`full` asks for the sizes in docs/reliability.md, and makes slowness a failure.
"""

import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from network import Host, Network, Program, Table, Versions, check, eventually

TITLE = "Full moon"
PLAYING_AGAIN_SECONDS = 3
FETCH = """import sys, urllib.request as web
print(web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read())"""

Trial = Callable[[Network, bool], str | None]
TRIALS: list[Trial] = []


def trial(function: Trial) -> Trial:
    TRIALS.append(function)
    return function


def roll_is_seen(label: str, roller: Program, *others: Program) -> None:
    roller.type(f"roll d1000: {label}")
    seen = {client.sees(label) for client in (roller, *others)}
    check(len(seen) == 1, f"one roll was seen in several ways: {seen}")


def seen_once(labels: list[str], *clients: Program) -> None:
    for client in clients:
        for label in labels:
            client.sees(label)
            check(len(client.having(label)) == 1, f"doubled: {client.having(label)}")


def seated_pair(network: Network) -> tuple[Host, Host, Program, Program, Program]:
    """A hub on the first host, Anne beside it, and Bruno on the second."""
    first, second = network.hosts(2)
    hub = first.serve(TITLE)
    anne = first.join("127.0.0.1", "Anne", hub.code)
    return first, second, hub, anne, second.join(TITLE, "Bruno", hub.code)


def evening(network: Network, versions: Versions) -> None:
    """Host, find, join by title, roll, unplug, catch up and stop."""
    first, second, third = network.hosts(3, versions)
    gm = first.garou("host", "--plain", "--title", TITLE, "--name", "Greta")
    gm.type("invite")
    code = gm.sees("code: ").split()[-1]
    [table] = second.finds()
    check(table["title"] == TITLE, f"found {table}")
    check(table["address"].startswith("[") != (4 in versions), f"found {table}")
    anne, bruno = second.join(TITLE, "Anne", code), third.join("full", "Bruno", code)
    roll_is_seen("first-roll", anne, bruno, gm)

    third.cable("down")
    bruno.sees("Offline")
    bruno.type("roll d6: typed-offline")
    gm.type("secret npc The Stranger")
    roll_is_seen("missed-roll", gm, anne)
    third.cable("up")
    seen_once(["missed-roll", "typed-offline"], bruno, anne, gm)
    check(not anne.having("Stranger") + bruno.having("Stranger"), "a secret reached a player")

    check(gm.finish()[0] == 0, "the host did not stop cleanly")
    check(second.tables() == [], "a stopped table is still listed")


@trial
def an_evening_on_ipv4_only(network: Network, full: bool) -> None:
    evening(network, (4,))


@trial
def an_evening_on_ipv6_only(network: Network, full: bool) -> None:
    evening(network, (6,))


@trial
def an_evening_with_no_router_on_link_local_ipv6(network: Network, full: bool) -> None:
    evening(network, ("link",))


@trial
def two_tables_with_one_title_are_told_apart(network: Network, full: bool) -> None:
    first, second, third = network.hosts(3)
    hubs = {"10.77.0.1": first.serve(TITLE), "10.77.0.2": second.serve(TITLE, file="other.garou")}
    eventually(lambda: "Several tables match" in third.garou("join", TITLE, "--plain").finish()[1],
               "the shared title was not refused")
    def with_ipv4() -> list[Table] | None:
        tables = third.finds(2)
        return tables if all(table["address"].startswith("10.") for table in tables) else None
    for table in eventually(with_ipv4, "a table has no IPv4 address"):
        third.join(table["label"], "Anne", hubs[table["address"].split(":")[0]].code)


@trial
def a_second_hub_on_one_host_takes_the_next_port(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    first.serve("Early")
    late = first.serve("Late", file="late.garou")
    ports = {table["title"]: table["address"].split(":")[-1] for table in second.finds(2)}
    check(ports == {"Early": "7613", "Late": "7614"}, f"found {ports}")
    second.join("Late", "Anne", late.code)


@trial
def a_title_of_200_bytes_is_announced_whole(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    title = "A. " + "é" * 97 + "狼"
    check(len(title.encode()) == 200, "the trial's title is not 200 bytes")
    hub = first.serve(title)
    check(second.finds()[0]["title"] == title, "the title was changed")
    second.join(title, "Anne", hub.code)


@trial
def avahi_finds_the_table_and_sees_it_withdrawn(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    bus = f"unix:path={network.folder}/bus"
    (network.folder / "bus.conf").write_text(
        f'<busconfig><listen>{bus}</listen><policy context="default"><allow own="*"/>'
        '<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>')
    (network.folder / "avahi.conf").write_text("[publish]\ndisable-publishing=yes\n")
    second.start("dbus-daemon", "--config-file", network.folder / "bus.conf", "--nofork",
                 "--print-address").sees("unix:")
    # `ip netns exec` gives it mounts of its own, so its pid file and socket stay private.
    second.start("sh", "-c", 'mount -t tmpfs tmpfs /run && exec avahi-daemon --no-drop-root '
                 '--no-chroot --no-rlimits --file "$0"', network.folder / "avahi.conf",
                 DBUS_SYSTEM_BUS_ADDRESS=bus).sees("startup complete")
    hub = first.serve(TITLE)
    browser = second.start("avahi-browse", "--resolve", "--parsable", "--no-db-lookup",
                           "_garou._tcp", DBUS_SYSTEM_BUS_ADDRESS=bus)
    for version in ("IPv4", "IPv6"):
        found = browser.sees(f"=;eth0;{version};")
        check(all(part in found for part in (";7613;", f'"title={TITLE}"', '"protocol=1"', '"id=')),
              f"Avahi found {found}")
        check(hub.code not in found and found.count("=") == 4, f"too much is announced: {found}")
    hub.stop()
    # Left to expire, the records would last for 75 minutes.
    browser.sees("-;eth0;IPv4;")
    browser.sees("-;eth0;IPv6;")


@trial
def a_hub_with_two_interfaces_is_found_on_both(network: Network, full: bool) -> None:
    hub = network.host().plug(0).plug(1).serve(TITLE)
    anne = network.host().plug(0).join(TITLE, "Anne", hub.code)
    bruno = network.host().plug(1).join(TITLE, "Bruno", hub.code)
    roll_is_seen("across", anne, bruno)


@trial
def the_invitation_follows_the_router_and_each_address_serves_the_page(network: Network, full: bool) -> None:
    host = network.host().plug(0, (4,)).plug(1, (4,))
    phones = [network.host().plug(switch, (4,)) for switch in (0, 1)]
    gm = host.garou("host", "--plain", "--title", TITLE, "--name", "Greta")
    for switch in (1, 0):
        host.ip(f"route replace default via 10.77.{switch}.254")
        gm.type("invite")
        gm.type(f"say invited-{switch}")
        gm.sees(f"invited-{switch}")
        urls = [line.split()[-1] for line in gm.having("In a browser")[-2:]]
        for url, on in zip(urls, (switch, 1 - switch), strict=True):
            check(url.startswith(f"http://10.77.{on}.1:7613/#code="), f"by eth{switch}: {urls}")
            page = phones[on].run(sys.executable, "-c", FETCH, url)
            check("<title>Garou" in page, f"{url} served {page[:80]!r}")


@trial
def a_player_moves_to_the_other_interface_when_one_fails(network: Network, full: bool) -> None:
    first, second = (network.host().plug(0) for _ in range(2))
    hub = first.serve(TITLE)
    anne = second.join(TITLE, "Anne", hub.code)
    first.plug(1)
    second.plug(1)
    second.cable("down", 0)
    roll_is_seen("other-way", anne)


@trial
def blocked_multicast_gets_advice_and_the_address_works(network: Network, full: bool) -> None:
    first, second = network.hosts(2)
    second.drop("udp dport 5353")
    hub = first.serve(TITLE)
    status, said = second.garou("join", TITLE, "--plain", "--name", "Anne").finish()
    check(status == 1 and "guest network" in said and "address" in said, f"it said: {said}")
    said = second.garou("tables").finish()[1]
    check("guest network" in said and "garou join ADDRESS" in said, f"it said: {said}")
    second.join("10.77.0.1", "Anne", hub.code)


@trial
def a_hub_is_found_after_its_interface_goes_down_and_up(network: Network, full: bool) -> None:
    first, second, hub, anne, bruno = seated_pair(network)
    first.ip("link set eth0 down")
    bruno.sees("Offline")
    # Long enough for the announcer to notice that the interface has gone.
    time.sleep(7)
    first.ip("link set eth0 up")
    roll_is_seen("afterwards", bruno, anne)
    network.host().plug().join(TITLE, "Chloe", hub.code)


@trial
def a_hub_started_before_its_network_is_found(network: Network, full: bool) -> None:
    first, second = network.host(), network.host().plug()
    hub = first.serve(TITLE)
    first.plug()
    second.join(TITLE, "Anne", hub.code)


@trial
def a_hub_that_comes_back_at_another_address_and_port_is_found(network: Network, full: bool) -> str:
    first, second, third = network.hosts(3)
    hub = first.serve(TITLE)
    anne = second.join(TITLE, "Anne", hub.code)
    roll_is_seen("before", anne)
    hub.kill()
    first.cable("down")
    anne.type("roll d6: meanwhile")
    third.serve(TITLE, "--listen", "[::]:9000")
    began = time.monotonic()
    seen_once(["meanwhile", "before"], anne)
    return f"playing again after {time.monotonic() - began:.1f} s"


@trial
def a_running_hub_that_is_given_another_address_is_found(network: Network, full: bool) -> str:
    first, second = network.hosts(2, (4,))
    hub = first.serve(TITLE)
    anne = second.join(TITLE, "Anne", hub.code)
    first.ip("addr del 10.77.0.1/24 dev eth0")
    first.ip("addr add 10.77.0.99/24 dev eth0")
    began = time.monotonic()
    roll_is_seen("moved", anne)
    return f"playing again after {time.monotonic() - began:.1f} s"


@trial
def nothing_is_lost_or_doubled_when_a_fifth_of_all_packets_are(network: Network, full: bool) -> str:
    first, second, hub, anne, bruno = seated_pair(network)
    second.drop("numgen random mod 100 < 20")
    labels, waits = [f"lossy-{number}-" for number in range(200 if full else 15)], []
    for label in labels:
        began = time.monotonic()
        roll_is_seen(label, bruno, anne)
        waits.append(time.monotonic() - began)
    seen_once(labels, anne, bruno)
    return (f"{len(labels)} rolls, median {statistics.median(waits) * 1000:.0f} ms, "
            f"slowest {max(waits):.1f} s, {len(bruno.having('Offline'))} reconnections")


@trial
def a_player_catches_up_after_a_partition(network: Network, full: bool) -> str:
    first, second, hub, anne, bruno = seated_pair(network)
    seconds = 60 if full else 8
    second.drop()
    bruno.sees("Offline")
    labels = [f"apart-{number}-" for number in range(seconds)]
    for label in labels:
        roll_is_seen(label, anne)
        time.sleep(1)
    second.mend()
    began = time.monotonic()
    roll_is_seen("together", bruno, anne)
    wait = time.monotonic() - began
    seen_once(labels, bruno)
    check(not full or wait < PLAYING_AGAIN_SECONDS, f"it took {wait:.1f} s")
    return f"{seconds} s apart, playing again after {wait:.1f} s"


@trial
def an_act_whose_answer_is_lost_on_a_half_open_link_happens_once(network: Network, full: bool) -> None:
    first, second, hub, anne, bruno = seated_pair(network)
    second.drop("meta l4proto tcp", ways=("in",))
    bruno.type("roll d1000: unanswered")
    bruno.sees("Offline")
    second.mend()
    roll_is_seen("afterwards", bruno, anne)
    seen_once(["unanswered"], anne, bruno)


@trial
def the_hub_notices_a_laptop_that_has_vanished(network: Network, full: bool) -> str:
    first, second, hub, anne, bruno = seated_pair(network)
    def connections() -> list[str]:
        return first.run("ss", "-Htn", "state", "established", "sport", "=", ":7613").splitlines()
    eventually(lambda: len(connections()) == 2, "the hub should have two connections")
    second.drop()
    bruno.kill()
    began = time.monotonic()
    eventually(lambda: len(connections()) == 1, "the hub still holds the dead connection")
    roll_is_seen("still-here", anne)
    return f"after {time.monotonic() - began:.0f} s"


@trial
def play_goes_on_soon_after_a_cut_link_is_restored(network: Network, full: bool) -> str:
    first, *others = network.hosts(6 if full else 3)
    hub = first.serve(TITLE)

    def cut_often(host: Host) -> Iterator[float]:
        client, chance = host.join(TITLE, f"Player{host.number}", hub.code), random.Random(host.number)
        for cut in range(10 if full else 2):
            label, is_cable = f"cut-{host.number}-{cut}-", cut % 2 == 0
            host.cable("down") if is_cable else host.drop()
            client.type(f"roll d6: {label}")
            time.sleep(chance.uniform(0.2, 12 if full else 4))
            host.cable("up") if is_cable else host.mend()
            began = time.monotonic()
            client.sees(label)
            yield time.monotonic() - began
            seen_once([label], client)

    with ThreadPoolExecutor(len(others)) as pool:
        each = pool.map(lambda host: list(cut_often(host)), others)
        waits = [wait for own in each for wait in own]
    figure = f"{len(waits)} cuts, median {statistics.median(waits):.1f} s, slowest {max(waits):.1f} s"
    check(not full or max(waits) < PLAYING_AGAIN_SECONDS, figure)
    return figure


def on_a_small_disk(host: Host, script: str, megabytes: int = 2) -> tuple[Program, Path]:
    """Runs a script with $garou, and with $disk on a disk that only it has mounted."""
    disk = host.network.folder / "disk"
    disk.mkdir()
    return host.start("sh", "-ec", f'mount -t tmpfs -o size={megabytes}m tmpfs "$disk"; {script}',
                      garou=str(host.network.binary), disk=str(disk)), disk


@trial
def a_full_disk_refuses_the_act_tells_the_table_and_recovers(network: Network, full: bool) -> None:
    fill_the_disk(network, megabytes=8)


@trial
def a_disk_too_small_for_the_reserved_log_has_a_backup_and_recovers(network: Network, full: bool) -> None:
    fill_the_disk(network, megabytes=2)


def fill_the_disk(network: Network, megabytes: int) -> None:
    [host] = network.hosts(1)
    hub, disk = on_a_small_disk(host, 'exec "$garou" serve "$disk/table.garou" --json', megabytes)
    anne, bruno = (host.join("127.0.0.1", name, hub.code) for name in ("Anne", "Bruno"))
    disk = Path(f"/proc/{hub.process.pid}/root{disk}")
    eventually((disk / "table.garou-backup-1").exists, "no backup was made")
    with open(disk / "filler", "wb", buffering=0) as filler:
        filler.write(bytes(megabytes << 20))
    # The hub plays on in the room that it has reserved for its log, until that is used up.
    for count in range(1000):
        refused = f"act-{count}."
        anne.type(f"say {refused} " + "howl " * 700)
        eventually(lambda: bool(anne.having(refused) or anne.having("error:")), "no answer came")
        if anne.having("error:"):
            break
    anne.sees("error: The hub cannot write its table file (database or disk is full)")
    bruno.sees("make room on the disk")
    (disk / "filler").unlink()
    roll_is_seen("room-again", anne, bruno)
    check(not anne.having(refused) + bruno.having(refused), "a refused act was shown")
    hub.stop()


@trial
def a_table_on_a_read_only_disk_is_refused_and_can_still_be_exported(network: Network, full: bool) -> None:
    [host] = network.hosts(1)
    status, said = on_a_small_disk(host, """
        echo "npc Odile" | "$garou" host "$disk/table.garou" >/dev/null
        mount -o remount,ro "$disk"
        "$garou" export "$disk/table.garou" --format md
        "$garou" serve "$disk/table.garou"
    """)[0].finish()
    check(status == 1 and "Odile" in said and "Read-only file system" in said, f"it said: {said}")
