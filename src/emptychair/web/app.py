"""Carries HTTP to the screens and back, and serves their static files."""

import asyncio
import mimetypes
from dataclasses import replace
from urllib.parse import quote

from starlette import requests, responses
from starlette.applications import Starlette
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from emptychair.screens.app import refusal, respond
from emptychair.screens.exchange import Request, Response
from emptychair.screens.site import Site
from emptychair.web.guard import Access, Guard

_REMEMBERED = 32


def create_app(site: Site, access: Access) -> ASGIApp:
    answered: dict[str, Response] = {}

    async def carry(sent: requests.Request) -> responses.Response:
        return _as_http(await _response_to(site, sent, answered))

    # Windows takes these from the registry, where other programs may have left wrong ones.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    static = Mount("/static", StaticFiles(packages=[("emptychair.screens", "static")]))
    return Guard(Starlette(routes=[static, Route("/{path:path}", carry, methods=["GET", "POST"])]), access)


async def _response_to(site: Site, sent: requests.Request, answered: dict[str, Response]) -> Response:
    """Nothing is awaited while the screens work, so changes happen one at a time."""
    address = f"{quote(sent.scope['path'])}?{sent.scope['query_string'].decode('latin-1')}"
    # A plain form gets its redirect, so that reloading cannot send it again.
    request = Request(sent.method, address, follows=sent.headers.get("prefer") == "return=representation")
    if refused := refusal(request, int(sent.headers.get("content-length", 0))):
        return refused
    body = bytearray()
    try:
        async for chunk in sent.stream():
            body += chunk
            if refused := refusal(request, len(body)):
                return refused
    except (requests.ClientDisconnect, asyncio.CancelledError):
        # The sender has gone, or the server is stopping and has given up on the rest.
        return Response("The request broke off, so nothing was changed.", 400)
    request = replace(request, body=bytes(body))
    if sent.method != "POST" or not (key := sent.headers.get("idempotency-key")):
        return respond(site, request)
    # The page sends a change again if the reply is lost, and must then get the same reply.
    if key not in answered:
        answered[key] = respond(site, request)
        if len(answered) > _REMEMBERED:
            del answered[next(iter(answered))]
    return answered[key]


def _as_http(response: Response) -> responses.Response:
    headers = {}
    if response.location:
        headers["Location" if response.is_redirect else "Content-Location"] = response.location
    if response.file_name:
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(response.file_name, safe='')}"
    return responses.Response(response.body, response.status, headers, response.media_type)
