"""Refuses oversized requests before reading them, and tells browsers to load nothing from elsewhere."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 4_000_000
_TOO_LARGE = f"a request may hold at most {MOST_BYTES:,} bytes; use lesk tag for more"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def counting() -> Message:  # a chunked request does not state its length
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MOST_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http" and int(Headers(scope=scope).get("content-length", 0)) > MOST_BYTES:
            await JSONResponse({"detail": _TOO_LARGE}, 413)(scope, receive, with_headers)
        else:
            await self._app(scope, counting, with_headers)
