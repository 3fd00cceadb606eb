from hotfoot.mcp.game import TableAi

AI = TableAi(summary=lambda view, whole: {key: view[key] for key in ("up", "winner", "pullers")})
