"""Every route that the server has, read from the app itself."""

from hotfoot.web.app import create_app
from hotfoot.web.site import Site


def _walk(routes):
    for route in routes:
        if inner := getattr(route, "original_router", None):
            yield from _walk(inner.routes)
        elif type(route).__name__.endswith("WebSocketRoute"):
            yield f"WS {route.path}"
        else:
            yield from (f"{method} {route.path}" for method in getattr(route, "methods", None) or ["ANY"])


def routes_of(table):
    return {route for route in _walk(create_app(table, Site("http://127.0.0.1")).routes) if "HEAD " not in route}
