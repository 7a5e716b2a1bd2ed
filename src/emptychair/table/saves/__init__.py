"""Where games are kept: the SQLite store, its backups and repair, and games as files."""
