"""Tables in play. The move log is the truth, and everything here is a cache of it.

It all runs on the server's event loop; `at_table` and `publish` are the ways in from a thread.
"""

from lounge.tables.live.running import at_table, drop_sockets, floor, publish, start

__all__ = ["at_table", "drop_sockets", "floor", "publish", "start"]
