"""The dashboard and the HTTP API, passed through behind AstrBot's login."""

import contextlib
import json
from collections.abc import AsyncIterator
from urllib.parse import quote, urlencode

import aiohttp
from astrbot.api.star import Context
from astrbot.api.web import error_response, json_response, request, stream_response
from starlette.responses import Response

from .engine import Engine, UnavailableError

NOT_RUNNING = "Taskkeel is not running. AstrBot's log says why."
PASSED_HEADERS = ("content-type", "content-security-policy", "cache-control", "x-content-type-options")


class Routes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def register(self, context: Context, plugin: str) -> None:
        context.register_web_api(f"/{plugin}/relay", self.relay, ["POST"], "Requests of the Taskkeel page")
        context.register_web_api(f"/{plugin}/stream", self.stream, ["GET"], "Updates for the Taskkeel page")
        context.register_web_api("/task_scaffold/<path:path>", self.direct, ["GET", "POST"], "irmia's addresses")

    async def direct(self, path: str) -> Response:
        # The login is a cookie here, which a page on another port of the same host would send too.
        if request.method == "POST" and request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
            return refusal("Requests from other web pages are refused.", 403)
        address = f"{'' if path == 'dashboard' else quote(path)}?{urlencode(request.query.items())}"
        if path == "api/stream":
            return self._events(address)
        try:
            reply = await self._engine.request(address, await request.body() if request.method == "POST" else None)
            headers = {name: reply.headers[name] for name in PASSED_HEADERS if name in reply.headers}
            return Response(await reply.read(), reply.status, headers)
        except (UnavailableError, aiohttp.ClientError):
            return Response(NOT_RUNNING, 503, media_type="text/plain")

    async def relay(self) -> Response:
        """The page's bridge would unwrap or reject some of the API's replies, so each goes whole inside another."""
        wanted: dict[str, object] = await request.json() or {}
        body = json.dumps(wanted["body"], ensure_ascii=False).encode(errors="replace") if "body" in wanted else None
        try:
            reply = await self._engine.request(str(wanted.get("url", "")), body)
            data = {"status": reply.status, "type": reply.content_type, "text": await reply.text()}
        except (UnavailableError, aiohttp.ClientError):
            return refusal(NOT_RUNNING, 503)
        response: Response = json_response({"status": "ok", "data": data})
        return response

    async def stream(self) -> Response:
        return self._events(f"api/stream{request.query.get('query', '')}")

    def _events(self, address: str) -> Response:
        async def chunks() -> AsyncIterator[bytes]:
            with contextlib.suppress(UnavailableError, aiohttp.ClientError):
                async with await self._engine.request(address) as reply:
                    async for chunk in reply.content.iter_any():
                        yield chunk
            yield b"event: end\ndata: end\n\n"

        response: Response = stream_response(chunks(), headers={"cache-control": "no-store"})
        return response


def refusal(message: str, status: int) -> Response:
    response: Response = error_response(message, status_code=status)
    return response
