"""`ChaseSession` and its save file, which `hotfoot.chase` makes public."""
