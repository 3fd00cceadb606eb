"""What every game shares: dice, refusals, seats and the runner. No I/O."""
