"""The AI game master's tools over streamable HTTP. Their code is loaded by the first request that has a token."""

import asyncio
from importlib import import_module

from starlette.requests import Request
from starlette.types import Receive, Send
from starlette.types import Scope as AsgiScope

from hotfoot.core.refusal import Forbidden
from hotfoot.core.seat import Seat
from hotfoot.table.store.store import HOST
from hotfoot.table.table import Table
from hotfoot.web.access import NoToken, grants_of
from hotfoot.web.context import context_of


def _campaign_of(table: Table, request: Request) -> str | None:
    """The one campaign that the token opens, or None if it opens them all. The caller always gets the AI seat."""
    if "authorization" not in request.headers:  # a browser's cookie is not meant for this
        raise NoToken
    grant = grants_of(table, request)[0]
    if grant.campaign == HOST:
        return None
    if not Seat(grant.seat).runs_the_game:
        raise Forbidden("ai_only", "This needs an AI game master's token. `hotfoot mcp-token` prints one.")
    return grant.campaign


class McpRoute:
    async def __call__(self, asgi_scope: AsgiScope, receive: Receive, send: Send) -> None:
        request = Request(asgi_scope)
        context = context_of(request)
        campaign = await asyncio.to_thread(_campaign_of, context.table, request)
        await asyncio.to_thread(import_module, "hotfoot.mcp.server")  # it takes a second, which screens must not wait

        from hotfoot.mcp.scope import Scope
        from hotfoot.mcp.server import serve_request

        scope = Scope(context.table, lambda: context.site.url, campaign, context.site.vault)
        await serve_request(scope, asgi_scope, receive, send)
