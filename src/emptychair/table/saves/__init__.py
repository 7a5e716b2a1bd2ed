"""Where games are kept: the data folder, the SQLite store and its backups."""
