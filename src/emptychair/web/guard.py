"""Who may talk to the server, and the headers on all that it sends."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("127.0.0.1", "localhost")

_COOKIE = "emptychair_token"
_COOKIE_TERMS = f"Max-Age={365 * 24 * 3600}; Path=/; HttpOnly; SameSite=lax"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


@dataclass(frozen=True)
class Access:
    hosts: Collection[str] = LOOPBACK
    """The names that the server answers to. Any other could be a page that rebinds its own name."""
    token: str | None = None


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
                if self._has_token_in_address(request):
                    headers.append("Set-Cookie", f"{_COOKIE}={self._access.token}; {_COOKIE_TERMS}")
            await send(message)

        await (self._intercept(request) or self._app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        host = request.headers.get("host", "")
        if host.partition(":")[0].lower() not in self._access.hosts:
            return PlainTextResponse(
                "Empty Chair does not answer to that name. Use the address it printed.", 400
            )
        if request.method not in ("GET", "HEAD") and request.headers.get("origin") != f"http://{host}":
            return PlainTextResponse("Only Empty Chair's own page can change a game.", 403)
        if self._access.token is None:
            return None
        if self._has_token_in_address(request) or self._is_token(request.cookies.get(_COOKIE, "")):
            return None
        return PlainTextResponse(
            "To join, scan the QR code or open the address that Empty Chair printed.", 403
        )

    def _has_token_in_address(self, request: Request) -> bool:
        return self._access.token is not None and self._is_token(request.query_params.get("token", ""))

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), (self._access.token or "").encode())
