"""One module for each kind of encounter, whose `board(view)` draws it in a terminal."""
