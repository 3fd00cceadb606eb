"""What every route needs."""

from dataclasses import dataclass

from starlette.requests import HTTPConnection

from hotfoot.table.table import Table
from hotfoot.web.hub import Hub
from hotfoot.web.site import Site


@dataclass(frozen=True)
class Context:
    table: Table
    hub: Hub
    site: Site


def context_of(request: HTTPConnection) -> Context:
    context: Context = request.app.state.context
    return context
