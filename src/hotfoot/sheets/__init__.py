"""Reading the scenarios and characters that people bring."""
