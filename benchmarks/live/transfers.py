"""Browsers on a bad line. Each goes on until it is cancelled, and fails if the server gives up on it."""

import asyncio
import socket

from benchmarks.live.browsers import CSRF_TOKEN, head

FILE_BYTES = 30 * 1024 * 1024
PIECE_BYTES = 8 * 1024
SECONDS_A_PIECE = 0.05


async def upload_slowly(port: int, path: str, sign_in: str) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"X-CSRFToken: {CSRF_TOKEN}\r\nContent-Type: application/zip\r\nContent-Length: {FILE_BYTES}\r\n\r\n"
    writer.write((head("POST", path, sign_in) + headers).encode())
    answer = asyncio.ensure_future(reader.readline())
    try:
        while not answer.done():
            writer.write(bytes(PIECE_BYTES))
            await asyncio.sleep(SECONDS_A_PIECE)
        raise RuntimeError(f"A slow upload was answered with {answer.result()!r}")
    finally:
        answer.cancel()
        writer.close()


async def download_slowly(port: int, path: str, sign_in: str) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16 * PIECE_BYTES)
    writer.write((head("GET", path, sign_in) + "\r\n").encode())
    try:
        if not (status := await reader.readline()).startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"A slow download was answered with {status!r}")
        while True:
            await reader.readexactly(PIECE_BYTES)
            await asyncio.sleep(SECONDS_A_PIECE)
    finally:
        writer.close()
