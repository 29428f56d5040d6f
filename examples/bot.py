#!/usr/bin/env python3
"""Joins a Garou table, rolls dice, adds a card and a line, and reads the cards back.

    pip install 'websockets>=15' msgpack
    python3 examples/bot.py HOST:PORT MOON-472 --fingerprint FINGERPRINT

docs/protocol.md describes the messages.
"""

import argparse
import hashlib
import re
import secrets
import ssl
import sys
from typing import Any

import msgpack
from websockets import Subprotocol, WebSocketException
from websockets.sync.client import ClientConnection, connect

# The hub leaves out empty, zero and false fields, so most are read with get().
Message = dict[str, Any]


class Refusal(Exception):
    """The hub said no, and why."""


def plain(spans: list[Message]) -> str:
    return "".join(span.get("text", "") for span in spans)


def show(text: str) -> None:
    # Others wrote this text, and control or direction codes could garble the terminal.
    print(re.sub(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text))


def tls() -> ssl.SSLContext:
    """A hub seats no plain link from another machine."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.set_alpn_protocols(["garou"])
    # No authority signs a table's certificate. Its fingerprint tells it from an impostor's.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def check_fingerprint(socket: ClientConnection, expected: str) -> None:
    assert isinstance(socket.socket, ssl.SSLSocket)
    certificate = socket.socket.getpeercert(binary_form=True) or b""
    if hashlib.sha256(certificate).hexdigest()[:20] != expected.replace("-", "").lower():
        raise Refusal("That hub has another fingerprint, so it was not sent the code.")


class Bot:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        # An id acts only once, so each run needs ids that no other run has used.
        self.client = secrets.token_hex(8)
        self.count = 0
        self.cards: dict[str, Message] = {}

    def send(self, request: Message) -> None:
        self.socket.send(msgpack.packb(request))

    def wait_for(self, answer: str) -> Message:
        """Handles everything before the answer too, since others play meanwhile."""
        while True:
            update: Message = msgpack.unpackb(self.socket.recv(decode=False))
            match update["type"]:
                case "refused" | "turned_away":
                    raise Refusal(update.get("text", "The hub refused."))
                case "welcome":
                    self.cards = {card["id"]: card for card in update.get("cards", [])}
                case "news":
                    for entry in update.get("entries", []):
                        show(f"{entry.get('who', '')} {plain(entry.get('text', []))}".strip())
                    for change in update.get("cards", []):
                        self.apply(change)
                case _ if "text" in update:  # `waiting`, `notice`, or a type newer than this bot
                    show(update["text"])
            if update["type"] == answer:
                return update

    def apply(self, change: Message) -> None:
        match change["change"]:
            case "card":
                self.cards[change["card"]["id"]] = change["card"]
            case "card_gone":
                self.cards.pop(change["id"], None)
            case "row" | "row_gone":
                card = self.cards[change["id"]]
                rows = {row.get("order", 0): row for row in card.get("rows", [])}
                if "row" in change:
                    rows[change["row"].get("order", 0)] = change["row"]
                else:
                    rows.pop(change["order"], None)
                card["rows"] = [rows[order] for order in sorted(rows)]

    def join(self, name: str, code: str) -> None:
        if self.wait_for("table").get("protocol") != 1:
            raise Refusal("This bot only speaks version 1 of the protocol.")
        self.send({"type": "hello", "name": name, "code": code})
        self.wait_for("welcome")

    def play(self, line: str) -> None:
        self.count += 1
        self.send({"type": "play", "id": {"client": self.client, "count": self.count}, "line": line})
        # An act's news comes before its `done`, so the cards are up to date on return.
        self.wait_for("done")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a few lines at a Garou table.")
    parser.add_argument("address", help="the hub's HOST:PORT")
    parser.add_argument("code", help="the table's code")
    parser.add_argument("--name", default="Bot", help="a name that has no seat yet")
    parser.add_argument("--fingerprint", help="from the host's invitation; no other hub is sent the code")
    args = parser.parse_args()
    try:
        # A welcome can outgrow the default size limit, and a proxy cannot reach the LAN.
        with connect(
            f"wss://{args.address}/", ssl=tls(), subprotocols=[Subprotocol("garou.v1")], max_size=None, proxy=None
        ) as socket:
            if args.fingerprint:
                check_fingerprint(socket, args.fingerprint)
            bot = Bot(socket)
            bot.join(args.name, args.code)
            bot.play("roll 2d6: luck")
            bot.play("thing Brass Key")
            bot.play("fact Brass Key: was left here by a bot")
    except Refusal as refusal:
        sys.exit(f"Refused: {refusal}")
    except (OSError, ValueError, WebSocketException) as error:
        sys.exit(f"No connection to a hub at {args.address}: {error}")
    for card in bot.cards.values():
        show(f"{card['name']} ({card.get('about', '')})")
        for row in card.get("rows", []):
            show(f"{row.get('number', ''):>4} {plain(row.get('text', []))}")


if __name__ == "__main__":
    main()
