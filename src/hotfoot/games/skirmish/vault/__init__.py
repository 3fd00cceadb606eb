"""The Markdown files and the git repository that hold a game."""
