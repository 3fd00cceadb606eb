"""Where campaigns and steps are kept: SQLite, PostgreSQL and backups."""
