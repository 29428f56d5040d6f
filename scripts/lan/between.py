"""between.py PORT TO-HOST TO-PORT FILE: passes a port on, and keeps all that goes either way.

It is what anybody who shares a Wi-Fi could see. A WebSocket's masks and gzip hide nothing from them,
so each frame is also kept unmasked and unzipped.
"""

import asyncio
import contextlib
import itertools
import sys
import zlib

port, to_host, to_port, file = sys.argv[1:]
kept = open(file, "ab", buffering=0)
LENGTH_BYTES = {126: 2, 127: 8}


async def keep_frames(stream: asyncio.StreamReader) -> None:
    head = await stream.readuntil(b"\r\n\r\n")
    while b"upgrade: websocket" in head.lower():
        _, second = await stream.readexactly(2)
        length = second & 0x7F
        if length in LENGTH_BYTES:
            length = int.from_bytes(await stream.readexactly(LENGTH_BYTES[length]), "big")
        mask = await stream.readexactly(4) if second & 0x80 else bytes(4)
        frame = bytes(byte ^ key for byte, key in zip(await stream.readexactly(length), itertools.cycle(mask)))
        kept.write(frame)
        with contextlib.suppress(zlib.error):
            kept.write(zlib.decompressobj(wbits=31).decompress(frame))


async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, copy: asyncio.StreamReader) -> None:
    try:
        while chunk := await source.read(65536):
            kept.write(chunk)
            copy.feed_data(chunk)
            # The copy is read first, so whatever has arrived has been kept.
            await asyncio.sleep(0)
            sink.write(chunk)
    finally:
        copy.feed_eof()
        sink.close()


async def serve(near_reader: asyncio.StreamReader, near_writer: asyncio.StreamWriter) -> None:
    far_reader, far_writer = await asyncio.open_connection(to_host, int(to_port))
    up, down = asyncio.StreamReader(), asyncio.StreamReader()
    await asyncio.gather(carry(near_reader, far_writer, up), carry(far_reader, near_writer, down),
                         keep_frames(up), keep_frames(down), return_exceptions=True)


async def main() -> None:
    server = await asyncio.start_server(serve, "0.0.0.0", int(port))
    print("listening", flush=True)
    await server.serve_forever()


asyncio.run(main())
