"""What each command does to a fight. No I/O."""
