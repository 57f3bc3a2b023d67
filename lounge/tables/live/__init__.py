"""Tables in play. The move log is the truth, and everything here is a cache of it.

It all runs on the server's event loop; `at_table` is the way in from a thread.
"""

from lounge.tables.live.registry import at_table, start, tables

__all__ = ["at_table", "start", "tables"]
