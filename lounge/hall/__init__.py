"""The lounge page: who is in it, open tables, quick match, and requests between people."""
