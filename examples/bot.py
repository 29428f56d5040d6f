"""Joins a Garou table, rolls, and reads the cards: python bot.py ADDRESS CODE

It needs the websockets and msgpack packages, and knows only what docs/protocol.md says.
"""

import itertools
import secrets
import sys
from typing import Any

import msgpack
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

Message = dict[str, Any]


def read(spans: list[Message]) -> str:
    text = "".join(span.get("text", "") for span in spans)
    return "".join(character for character in text if character.isprintable())


class Bot:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.client = secrets.token_hex(8)
        self.counts = itertools.count(1)
        self.cards: dict[str, Message] = {}

    def send(self, **message: Any) -> None:
        self.socket.send(msgpack.packb(message))

    def wait_for(self, *types: str) -> Message:
        """Keeps up with the table until one of these updates comes."""
        while True:
            update: Message = msgpack.unpackb(self.socket.recv(decode=False))
            if update["type"] == "turned_away":
                sys.exit(f"error: {read([update])}")
            if update["type"] == "welcome":
                self.cards = {card["id"]: card for card in update.get("cards", [])}
            elif update["type"] == "news":
                for entry in update.get("entries", []):
                    print(read([{"text": entry.get("who", "*") + " "}, *entry["text"]]))
                for change in update.get("cards", []):
                    self.apply(change)
            elif update["type"] in ("waiting", "notice"):
                print(read([update]))
            if update["type"] in types:
                return update

    def apply(self, change: Message) -> None:
        if change["change"] == "card":
            self.cards[change["card"]["id"]] = change["card"]
        elif change["change"] == "card_gone":
            self.cards.pop(change["id"], None)
        elif change["change"] in ("row", "row_gone"):
            card = self.cards[change["id"]]
            order = change.get("row", change).get("order", 0)
            rows = [row for row in card.get("rows", []) if row.get("order", 0) != order]
            rows += [change["row"]] if "row" in change else []
            card["rows"] = sorted(rows, key=lambda row: row.get("order", 0))

    def play(self, line: str) -> None:
        self.send(type="play", id={"client": self.client, "count": next(self.counts)}, line=line)
        answer = self.wait_for("done", "refused")
        if answer["type"] == "refused":
            sys.exit(f"error: {read([answer])}")


def main(address: str, code: str) -> None:
    with connect(
        f"ws://{address}/", subprotocols=[Subprotocol("garou.v1")], max_size=None, proxy=None
    ) as socket:
        bot = Bot(socket)
        bot.wait_for("table")
        bot.send(type="hello", name="Bot", code=code)
        bot.wait_for("welcome")
        bot.play("roll 2d6: luck")
        bot.play("thing Clockwork owl")
        bot.play("fact owl: was left here by a bot")
        for card in bot.cards.values():
            print(read([{"text": f"{card['name']} ({card['about']})"}]))
            for row in card.get("rows", []):
                print("  ", row.get("number", ""), read(row["text"]))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
