"""Running a process: Daphne, start-up, probes, static files, logs and backups."""
