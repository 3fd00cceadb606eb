"""What all of Call of Cthulhu 7e shares: the investigator, checks, melee and wounds. No I/O."""
