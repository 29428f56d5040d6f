"""Private networks of Linux namespaces, and the programs that run on their hosts.

Nothing is routed out, and nothing here listens or announces in the machine's own namespace.
"""

from __future__ import annotations

import itertools
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

# Only a failing trial waits this long, so it can be generous to a busy machine.
PATIENCE = 90
_numbers = itertools.count()

Seen = TypeVar("Seen")
Table = dict[str, Any]
# 4, 6, or "link" for IPv6 with only its link-local address.
Versions = tuple[object, ...]


class Failure(Exception):
    """A trial did not hold."""


def check(holds: object, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def eventually(look: Callable[[], Seen | None], complaint: str) -> Seen:
    """Returns the first true thing that `look` sees."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        check(time.monotonic() < deadline, complaint)
        time.sleep(0.05)
    return seen


def run(*command: str, given: str = "") -> str:
    done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=PATIENCE)
    check(done.returncode == 0, f"{' '.join(command)}: {done.stderr.strip()}")
    return done.stdout


class Program:
    """A running process, and every line that it has printed."""

    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self.command = command
        self.process = subprocess.Popen(
            command, env=environment, text=True, errors="replace", bufsize=1,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        assert self.process.stdin and self.process.stdout
        self.keyboard, self.screen = self.process.stdin, self.process.stdout
        self.lines: list[str] = []
        self.has_ended, self.printed = False, threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self.screen:
            with self.printed:
                self.lines.append(line.rstrip("\n"))
                self.printed.notify_all()
        with self.printed:
            self.has_ended = True
            self.printed.notify_all()

    def type(self, line: str) -> None:
        self.keyboard.write(line + "\n")

    def having(self, text: str) -> list[str]:
        return [line for line in self.lines if text in line]

    def sees(self, text: str, patience: int = PATIENCE) -> str:
        """Waits for a line that holds the text, and returns it."""
        with self.printed:
            self.printed.wait_for(
                lambda: self.having(text) or self.has_ended, patience)
        check(self.having(text),
              f"{' '.join(self.command[3:])} never printed {text!r}. Its last lines: {self.lines[-6:]}")
        return self.having(text)[0]

    @property
    def code(self) -> str:
        """What `garou serve --json` printed."""
        return str(json.loads(self.sees('"key"'))["code"])

    def finish(self) -> tuple[int, str]:
        """Ends its input, and returns its exit status and all that it printed."""
        self.keyboard.close()
        with self.printed:
            check(self.printed.wait_for(lambda: self.has_ended, PATIENCE), f"{self.command} hangs")
        return self.process.wait(), "\n".join(self.lines)

    def stop(self) -> None:
        self.process.terminate()
        check(self.process.wait(PATIENCE) == 0, f"the stop was not clean: {self.lines[-3:]}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Host:
    """A laptop. On switch S, host N is 10.77.S.N and fd77:S::N, on ethS."""

    def __init__(self, network: Network, number: int) -> None:
        self.network, self.number = network, number
        self.namespace = network.namespace(str(number))
        self.home = network.folder / str(number)
        self.home.mkdir()
        self.run("sh", "-c", "echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad")
        self.ip("link set lo up")

    def run(self, *command: str) -> str:
        return run("ip", "netns", "exec", self.namespace, *command)

    def ip(self, words: str) -> str:
        return run("ip", "-n", self.namespace, *words.split())

    def plug(self, switch: int = 0, versions: Versions = (4, 6)) -> Host:
        self.network.ip(f"link add {self.port(switch)} up master {self.network.bridge(switch)} "
                        f"type veth peer name eth{switch} netns {self.namespace}")
        if versions == (4,):
            self.run("sh", "-c", f"echo 1 >/proc/sys/net/ipv6/conf/eth{switch}/disable_ipv6")
        if 4 in versions:
            self.ip(f"addr add 10.77.{switch}.{self.number}/24 dev eth{switch}")
        if 6 in versions:
            self.ip(f"addr add fd77:{switch}::{self.number}/64 dev eth{switch} nodad")
        self.ip(f"link set eth{switch} up")
        eventually(lambda: "forwarding" in self.network.ip(f"-d link show {self.port(switch)}")
                   and "state UP" in self.ip(f"link show eth{switch}"), "the link never came up")
        return self

    def port(self, switch: int) -> str:
        return f"port{switch}-{self.number}"

    def cable(self, state: str, switch: int = 0) -> None:
        self.network.ip(f"link set {self.port(switch)} {state}")

    def drop(self, packets: str = "", ways: tuple[str, ...] = ("in", "out")) -> None:
        """Silently loses the packets that match an nftables expression, as a bad radio would.

        The switch loses them, so that the sender's own system is not told.
        """
        ends = {"in": "oifname", "out": "iifname"}
        rules = "".join(f'{ends[way]} "{self.port(0)}" {packets} drop;' for way in ways)
        self.network.nft(f"table bridge host{self.number} {{ chain lose {{ "
                         f"type filter hook forward priority 0; {rules} }}; }}")

    def mend(self) -> None:
        self.network.nft(f"delete table bridge host{self.number}")

    def start(self, *command: str | Path, **variables: str) -> Program:
        environment = {**os.environ, "GAROU_HOME": str(self.home), **variables}
        environment.pop("GAROU_NO_MDNS", None)
        program = Program(["ip", "netns", "exec", self.namespace, *map(str, command)], environment)
        self.network.programs.append(program)
        return program

    def garou(self, *arguments: str | Path) -> Program:
        return self.start(self.network.binary, *arguments)

    def serve(self, title: str, *flags: str, file: str = "table.garou") -> Program:
        hub = self.garou("serve", self.network.folder / file, "--title", title, "--json", *flags)
        hub.sees('"key"')
        return hub

    def tables(self) -> list[Table]:
        return list(json.loads(self.garou("tables", "--wait", "2", "--json").sees("[")))

    def finds(self, count: int = 1) -> list[Table]:
        def look() -> list[Table] | None:
            tables = self.tables()
            return tables if len(tables) == count else None
        return eventually(look, f"host {self.number} never found {count} table(s)")

    def join(self, table: str, name: str, code: str) -> Program:
        """Sits down and speaks. A search that times out on a busy machine is made again."""
        def attempt() -> Program | None:
            client = self.garou("join", table, "--plain", "--name", name, "--code", code)
            try:
                client.type(f"say {name} is here")
                client.sees(f"{name} is here")
            except (Failure, BrokenPipeError):
                if not (client.having("No table") or client.having("did not answer")):
                    raise
                self.network.searches_repeated += 1
                return None
            return client
        return eventually(attempt, f"{name} never reached {table!r}")


class Network:
    """Hosts and switches, which are gone when the `with` block ends."""

    def __init__(self, binary: Path) -> None:
        self.binary, self.name = binary, f"garou-{os.getpid()}-{next(_numbers)}"
        self.namespaces: list[str] = []
        self.programs: list[Program] = []
        self.bridges: set[int] = set()
        self.host_numbers, self.searches_repeated = itertools.count(1), 0

    def __enter__(self) -> Network:
        self.switches = self.namespace("switches")
        self.folder = Path(tempfile.mkdtemp(prefix="garou-lan-"))
        return self

    def __exit__(self, *_: object) -> None:
        for program in self.programs:
            program.kill()
        for namespace in self.namespaces:
            subprocess.run(["ip", "netns", "del", namespace])
        shutil.rmtree(self.folder)

    def namespace(self, suffix: str) -> str:
        name = f"{self.name}-{suffix}"
        run("ip", "netns", "add", name)
        self.namespaces.append(name)
        return name

    def ip(self, words: str) -> str:
        return run("ip", "-n", self.switches, *words.split())

    def nft(self, rules: str) -> None:
        run("ip", "netns", "exec", self.switches, "nft", "-f", "-", given=rules + "\n")

    def bridge(self, switch: int) -> str:
        if switch not in self.bridges:
            self.bridges.add(switch)
            self.ip(f"link add br{switch} up type bridge mcast_snooping 0")
        return f"br{switch}"

    def host(self) -> Host:
        return Host(self, next(self.host_numbers))

    def hosts(self, count: int, versions: Versions = (4, 6)) -> list[Host]:
        return [self.host().plug(versions=versions) for _ in range(count)]
