"""What a host is asked about a table."""
