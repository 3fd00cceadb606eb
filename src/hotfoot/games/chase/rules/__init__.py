"""What each command does to a chase. No I/O."""
