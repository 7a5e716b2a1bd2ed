"""Saves the page's script a round trip after each move."""

from urllib.parse import unquote

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Shortcut:
    """Answers a POST that redirects with the screen it leads to, named in Content-Location.

    A plain form gets the redirect, so that reloading cannot send it again.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST" or Headers(scope=scope).get("prefer") != "return=representation":
            return await self._app(scope, receive, send)
        location = ""

        async def hold_redirect(message: Message) -> None:
            nonlocal location
            if message.get("status") == 303:
                location = Headers(scope=message)["location"]
            if not location:
                await send(message)

        async def no_body() -> Message:
            return {"type": "http.request", "body": b""}

        async def send_located(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Location"] = location
            await send(message)

        await self._app(dict(scope), receive, hold_redirect)
        if location:
            path, _, query = location.partition("#")[0].partition("?")
            target = {"path": unquote(path), "raw_path": path.encode(), "query_string": query.encode()}
            await self._app({**scope, **target, "method": "GET"}, no_body, send_located)
        return None
