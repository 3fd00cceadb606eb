from hotfoot.web import table_parts
from hotfoot.web.game import GameWeb
from hotfoot.web.parts import part


def screen(viewer):
    view = viewer.view
    rows = [part(f"c-{puller['id']}", "tug/parts.html:row", puller=puller) for puller in view["pullers"]]
    buttons = [part("pull", "tug/parts.html:button", action=action) for action in view["actions"]]
    card = table_parts.ending(viewer) or table_parts.turn(viewer, buttons)
    stage = table_parts.stage(viewer, [card, table_parts.outcome(viewer)])
    roster = part("roster", "tug/parts.html:roster", rows)
    when = "Decided" if view["winner"] else "Heave!"
    return table_parts.header(viewer, when), table_parts.board(viewer, "tug", stage, roster)


WEB = GameWeb(icon="person", screen=screen, character="Puller", summary=lambda sheet: f"Blisters {sheet['blisters']}")
