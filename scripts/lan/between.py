"""between.py PORT TO-HOST TO-PORT FILE: passes a port on, and keeps all that goes either way.

It is what anybody who shares a Wi-Fi could see.
"""

import asyncio
import sys

port, to_host, to_port, file = sys.argv[1:]
kept = open(file, "ab", buffering=0)


async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    while chunk := await source.read(65536):
        kept.write(chunk)
        sink.write(chunk)
    sink.close()


async def serve(near_reader: asyncio.StreamReader, near_writer: asyncio.StreamWriter) -> None:
    far_reader, far_writer = await asyncio.open_connection(to_host, int(to_port))
    await asyncio.gather(carry(near_reader, far_writer), carry(far_reader, near_writer), return_exceptions=True)


async def main() -> None:
    server = await asyncio.start_server(serve, "0.0.0.0", int(port))
    print("listening", flush=True)
    await server.serve_forever()


asyncio.run(main())
