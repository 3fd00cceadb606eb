"""The live table: pages, the HTTP API and the WebSocket. No rule lives here."""
