"""Settings, addresses and the `whot-lounge` command."""
