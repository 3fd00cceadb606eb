"""Call of Cthulhu combat at the table. The blows themselves are settled by `games.cthulhu`."""
