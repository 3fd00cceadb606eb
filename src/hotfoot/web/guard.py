"""What every request must pass, and the headers that every reply carries."""

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hotfoot.core.refusal import Forbidden
from hotfoot.web.site import Site

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # with no-referrer, browsers send our own posts as Origin: null
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    def _objection(self, headers: Headers) -> Forbidden | None:
        host = headers.get("host", "")
        if not self.site.answers_to(host):
            return Forbidden("bad_host", "This server does not answer to that name. Use the link that it printed.")
        origin = headers.get("origin")
        if origin is not None and not self.site.trusts(origin, host):
            return Forbidden("bad_origin", "Requests from other web sites are refused.")
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"cache-control", caching)]
            await send(message)

        objection = self._objection(Headers(scope=scope))
        if objection is None:
            await self.app(self.site.as_sent(scope), receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await JSONResponse(objection.as_json(), 403)(scope, receive, send_with_headers)
