"""The staff's desk in the admin, and the players' side of it: reports and announcements."""
