"""Call of Cthulhu 7e chases, at the table and as a library."""
