"""Running a process: Daphne, start-up, probes, static files and logs."""
