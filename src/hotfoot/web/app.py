"""Putting the server together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.staticfiles import StaticFiles

from hotfoot.core.refusal import BadInput, Refusal
from hotfoot.games import KINDS, file_of
from hotfoot.table.table import Table
from hotfoot.web import api, campaign_api, campaign_live, campaign_pages, live, openapi, pages
from hotfoot.web.context import Context
from hotfoot.web.game import web_of
from hotfoot.web.guard import Guard
from hotfoot.web.hub import Hub
from hotfoot.web.mcp_route import McpRoute
from hotfoot.web.rendering import page
from hotfoot.web.site import Site
from hotfoot.web.wire import refused, status_of


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        refusal, status = Refusal(error.detail.lower().replace(" ", "_"), f"{error.detail}."), error.status_code
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        refusal, status = BadInput("bad_value", f"{first['msg']}.", first["loc"][1:]), 422
    else:
        assert isinstance(error, Refusal)
        refusal, status = error, status_of(error)
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return page("refused.html", status, message=refusal.message)
    response = refused(refusal, status)
    response.headers.update(getattr(error, "headers", None) or {})
    return response


def create_app(table: Table, site: Site) -> FastAPI:
    hub = Hub(table)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        following = asyncio.create_task(hub.follow())
        yield
        following.cancel()

    app = FastAPI(
        title="Hotfoot",
        summary="A referee for tabletop role-playing encounters",
        version=version("hotfoot"),
        lifespan=lifespan,
        docs_url=None,  # both viewers load from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},  # paths hold tokens
    )
    app.state.context = Context(table, hub, site)
    app.openapi = lambda: openapi.document(app)  # type: ignore[method-assign]
    app.add_middleware(Guard, site=site)
    for error in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(error, _refuse)
    games = filter(None, (web_of(kind).router for kind in KINDS))
    # A game's routes come before the pages, whose route for any panel would take them.
    for router in (api.router, campaign_api.router, *games, live.router, campaign_live.router, pages.router):
        app.include_router(router)
    app.include_router(campaign_pages.router)
    app.router.routes.append(Route("/mcp", McpRoute()))
    for kind in KINDS:
        if (static := file_of(kind, "web", "static")).is_dir():
            app.mount(f"/static/{kind}", StaticFiles(directory=str(static)))
    app.mount("/static", StaticFiles(packages=[("hotfoot.web", "static")]))

    @app.get("/healthz")
    async def health() -> dict[str, bool]:
        """Answers while the server is up. Needs no token."""
        return {"ok": True}

    return app
