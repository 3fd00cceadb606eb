"""A combat's rules. Each has a guard that refuses before any roll, which the odds call too."""
