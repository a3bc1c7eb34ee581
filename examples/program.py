"""A program that plays Slap: `SLAP_TOKEN=slap_... python program.py http://127.0.0.1:8000 CODE`."""

import asyncio
import json
import os
import sys
from typing import Any

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

REACTION_MS = 450


def is_worth_slapping(pile: list[str], patterns: list[str]) -> bool:
    """The server never says. This knows two patterns: teach it the others."""
    ranks = [card[0] for card in reversed(pile)]  # "QH" is the queen of hearts
    is_pair = "pair" in patterns and ranks[1:2] == ranks[:1]
    return is_pair or ("sandwich" in patterns and ranks[2:3] == ranks[:1])


async def play(site: str, code: str) -> None:
    address = f"{site.replace('http', 'ws', 1)}/ws/t/{code}/"
    async with connect(
        address, additional_headers={"Authorization": f"Bearer {os.environ['SLAP_TOKEN']}"}
    ) as socket:

        async def send(kind: str, after_ms: int = 0, **fields: Any) -> None:
            await asyncio.sleep(after_ms / 1000)
            await socket.send(json.dumps({"type": kind, **fields}))

        async with asyncio.TaskGroup() as later:
            async for text in socket:
                frame = json.loads(text)
                kind, board = frame["type"], frame.get("board")
                if kind == "probe":
                    await send("pong", probe=frame["probe"])
                elif kind == "snapshot":
                    me, room, match = (
                        frame["me"],
                        frame["view"]["room"],
                        (frame["view"]["match"] or {}).get("id"),
                    )
                    await send("sit")
                elif kind in ("room", "reopened"):
                    room = frame["room"]
                elif kind == "dealt":
                    match = frame["match"]
                elif kind in ("error", "over"):
                    print(frame.get("message") or frame["ending"], flush=True)
                    if frame.get("code") == "forbidden":
                        return
                if kind == "card" and is_worth_slapping(board["pile"], room["setup"]["rules"]["patterns"]):
                    slap = send("slap", REACTION_MS, match=match, card=board["laid"], reaction=REACTION_MS)
                    later.create_task(slap)
                if board and board["turn_ends"] and room["seats"][board["turn"]]["player"] == me:
                    await send("flip", match=match, pile=board["piles"], card=board["laid"])


if __name__ == "__main__":
    try:
        asyncio.run(play(sys.argv[1].rstrip("/"), sys.argv[2].upper()))
    except (OSError, WebSocketException, ExceptionGroup) as error:
        why = error.exceptions[0] if isinstance(error, ExceptionGroup) else error
        sys.exit(f"Check the address, the table's code and the token: {why!r}")
