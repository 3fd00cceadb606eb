"""The tools of an AI game master. Only `server` loads the SDK, so the command line can call them too."""
