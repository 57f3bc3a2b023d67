"""Watches every transaction that a test runs in its own process for a lock taken out of order."""

import threading

from django.db import connection, transaction

from lounge.lib import locks

LEDGER = "the ratings ledger"
ORDER = [
    "accounts.User",
    LEDGER,
    "hall.Request",
    "hall.Seeker",
    "clubs.Club",
    "nights.Night",
    "home.Apartment",
    "tables.Table",
]


class Watch(threading.local):
    def __init__(self, breaches):
        self.breaches = breaches
        self.held, self.gives_way = set(), False

    def took(self, kind, ids):
        new = {(ORDER.index(kind), pk) for pk in ids} - self.held if kind in ORDER else set()
        if new and self.held and not self.gives_way:
            first, last = min(new), max(self.held)
            # A party's old tables are found one by one, so only users must be locked by id.
            if first[0] < last[0] or (kind == "accounts.User" and first < last):
                self.breaches.append(f"{kind} was locked after {ORDER[last[0]]}")
        self.held |= new


def watch(monkeypatch):
    """Gives the list to which breaches will be added."""
    state = Watch([])
    lock, number, exclusively = locks.lock, locks.advisory_lock, locks.lock_exclusively
    leave = transaction.Atomic.__exit__

    def watched_lock(rows):
        locked = lock(rows)
        state.took(rows.model._meta.label, [row.pk for row in locked])
        return locked

    def watched_number(key):
        state.took(LEDGER, [key])
        number(key)

    def watched_exclusively(rows):
        if state.held:
            state.breaches.append("an exclusive lock was not the first")
        state.gives_way = True
        return exclusively(rows)

    def watched_exit(block, *error):
        if sum(not one._from_testcase for one in connection.atomic_blocks) <= 1:
            state.held, state.gives_way = set(), False
        return leave(block, *error)

    monkeypatch.setattr(locks, "lock", watched_lock)
    monkeypatch.setattr(locks, "advisory_lock", watched_number)
    monkeypatch.setattr(locks, "lock_exclusively", watched_exclusively)
    monkeypatch.setattr(transaction.Atomic, "__exit__", watched_exit)
    return state.breaches
