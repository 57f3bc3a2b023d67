"""What a night's page and its wall hold."""
