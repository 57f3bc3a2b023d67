"""Who people are: guests, members, names and avatars."""
