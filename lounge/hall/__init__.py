"""The lounge page: who is in the room, open tables, invitations and quick match."""
