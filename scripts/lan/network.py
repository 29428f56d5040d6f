"""Private networks of Linux namespaces, and the programs that run on their hosts.

Nothing is routed out, and nothing here listens or announces in the machine's own namespace.
"""

import itertools
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

# Only a failing trial waits this long, so it can be generous to a busy machine.
PATIENCE = 90
_numbers = itertools.count()


class Failure(Exception):
    """A trial did not hold."""


def check(holds, complaint):
    if not holds:
        raise Failure(complaint)


def eventually(look, complaint):
    """Returns the first true thing that `look` sees."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()):
        check(time.monotonic() < deadline, complaint)
        time.sleep(0.05)
    return seen


def run(*command, given=""):
    done = subprocess.run(command, input=given, capture_output=True, text=True, timeout=PATIENCE)
    check(done.returncode == 0, f"{' '.join(command)}: {done.stderr.strip()}")
    return done.stdout


class Program:
    """A running process, and every line that it has printed."""

    def __init__(self, command, environment):
        self.command = command
        self.process = subprocess.Popen(
            command, env=environment, text=True, errors="replace", bufsize=1,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines, self.has_ended, self.printed = [], False, threading.Condition()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for line in self.process.stdout:
            with self.printed:
                self.lines.append(line.rstrip("\n"))
                self.printed.notify_all()
        with self.printed:
            self.has_ended = True
            self.printed.notify_all()

    def type(self, line):
        self.process.stdin.write(line + "\n")

    def having(self, text):
        return [line for line in self.lines if text in line]

    def sees(self, text):
        """Waits for a line that holds the text, and returns it."""
        with self.printed:
            self.printed.wait_for(
                lambda: self.having(text) or self.has_ended, PATIENCE)
        check(self.having(text),
              f"{' '.join(self.command[3:])} never printed {text!r}. Its last lines: {self.lines[-6:]}")
        return self.having(text)[0]

    def finish(self):
        """Ends its input, and returns its exit status and all that it printed."""
        self.process.stdin.close()
        with self.printed:
            check(self.printed.wait_for(lambda: self.has_ended, PATIENCE), f"{self.command} hangs")
        return self.process.wait(), "\n".join(self.lines)

    def stop(self):
        self.process.terminate()
        check(self.process.wait(PATIENCE) == 0, f"the stop was not clean: {self.lines[-3:]}")

    def kill(self):
        self.process.kill()
        self.process.wait()


class Host:
    """A laptop. On switch S, host N is 10.77.S.N and fd77:S::N, on ethS."""

    def __init__(self, network, number):
        self.network, self.number = network, number
        self.namespace = network.namespace(str(number))
        self.home = network.folder / str(number)
        self.home.mkdir()
        self.run("sh", "-c", "echo 0 >/proc/sys/net/ipv6/conf/default/accept_dad")
        self.ip("link set lo up")

    def run(self, *command, given=""):
        return run("ip", "netns", "exec", self.namespace, *command, given=given)

    def ip(self, words):
        return run("ip", "-n", self.namespace, *words.split())

    def plug(self, switch=0, versions=(4, 6)):
        """With "link" among the versions, IPv6 has only its link-local address."""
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

    def port(self, switch):
        return f"port{switch}-{self.number}"

    def cable(self, state, switch=0):
        self.network.ip(f"link set {self.port(switch)} {state}")

    def drop(self, packets="", ways=("in", "out")):
        """Silently loses the packets that match an nftables expression, as a bad radio would.

        The switch loses them, so that the sender's own system is not told.
        """
        ends = {"in": "oifname", "out": "iifname"}
        rules = "".join(f'{ends[way]} "{self.port(0)}" {packets} drop;' for way in ways)
        self.network.nft(f"table bridge host{self.number} {{ chain lose {{ "
                         f"type filter hook forward priority 0; {rules} }}; }}")

    def mend(self):
        self.network.nft(f"delete table bridge host{self.number}")

    def start(self, *command, **variables):
        environment = {**os.environ, "GAROU_HOME": str(self.home), **variables}
        environment.pop("GAROU_NO_MDNS", None)
        program = Program(["ip", "netns", "exec", self.namespace, *map(str, command)], environment)
        self.network.programs.append(program)
        return program

    def garou(self, *arguments):
        return self.start(self.network.binary, *arguments)

    def serve(self, title, *flags, file="table.garou"):
        hub = self.garou("serve", self.network.folder / file, "--title", title, "--json", *flags)
        ready = json.loads(hub.sees('"key"'))
        hub.code, hub.key = ready["code"], ready["key"]
        return hub

    def tables(self):
        return json.loads(self.garou("tables", "--wait", "2", "--json").sees("["))

    def finds(self, count=1):
        def look():
            tables = self.tables()
            return tables if len(tables) == count else None
        return eventually(look, f"host {self.number} never found {count} table(s)")

    def join(self, table, name, code):
        """Sits down and speaks. A search that times out on a busy machine is made again."""
        def attempt():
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

    def __init__(self, binary):
        self.binary, self.name = binary, f"garou-{os.getpid()}-{next(_numbers)}"
        self.namespaces, self.programs, self.bridges = [], [], set()
        self.host_numbers, self.searches_repeated = itertools.count(1), 0

    def __enter__(self):
        self.switches = self.namespace("switches")
        self.folder = Path(tempfile.mkdtemp(prefix="garou-lan-"))
        return self

    def __exit__(self, *_):
        for program in self.programs:
            program.kill()
        for namespace in self.namespaces:
            subprocess.run(["ip", "netns", "del", namespace])
        shutil.rmtree(self.folder)

    def namespace(self, suffix):
        name = f"{self.name}-{suffix}"
        run("ip", "netns", "add", name)
        self.namespaces.append(name)
        return name

    def ip(self, words):
        return run("ip", "-n", self.switches, *words.split())

    def nft(self, rules):
        run("ip", "netns", "exec", self.switches, "nft", "-f", "-", given=rules + "\n")

    def bridge(self, switch):
        if switch not in self.bridges:
            self.bridges.add(switch)
            self.ip(f"link add br{switch} up type bridge mcast_snooping 0")
        return f"br{switch}"

    def host(self):
        return Host(self, next(self.host_numbers))

    def hosts(self, count, versions=(4, 6)):
        return [self.host().plug(versions=versions) for _ in range(count)]
