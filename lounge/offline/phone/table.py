"""One game on the phone. It does for one person what `tables/live` does on the server."""

from lounge.offline.phone import info, saves
from lounge.realtime.regions import Screen, changes
from lounge.tables.games import clock, intents
from lounge.tables.games.state import GameState, Person
from lounge.tables.screens.kept import Kept
from lounge.tables.screens.playing import Playing
from lounge.tables.screens.snapshot import Snapshot
from lounge.tables.values.entries import Entry, TableEvent


class PhoneTable:
    def __init__(self, save: saves.Save, speed: str, local_words: bool, now: float) -> None:
        game = saves.dealt(save)
        people = (Person(speed=speed), *[None] * (len(game.round.hands) - 1))
        self.save, self.awake_since = save, now
        self.state = GameState.begun(game, people, save["step"], now)
        # Times are not saved, so every wait starts afresh when a game is opened.
        for by, seat, move in save["log"]:
            self.state = self.state.after(Entry(self.state.seq + 1, now, seat, move, by))
        self.game = info.game_info(save, game.rules)
        self.table = info.table_info(self.game, local_words)
        self._shown: Screen | None = None
        self._kept = Kept()

    def write(self, intent: intents.Intent | None, now: float) -> None:
        if intent is None or self.state.ending:
            return
        by, seat, move = str(intent.by), intent.seat, str(intent.move)
        self.state = state = self.state.after(Entry(self.state.seq + 1, now, seat, move, by))
        if move == TableEvent.DEAL and not state.people_are_out:
            self.save = saves.at_new_round(self.save, state.game, state.step)
        else:
            self.save["log"].append([by, seat, move])

    def due(self) -> clock.Due | None:
        """The next timed action. Unlike the server, the phone never abandons an idle game."""
        due = clock.next_due(self.state, self.awake_since)
        return None if due is None or due.move == TableEvent.ABANDON else due

    def do_what_is_due(self, now: float) -> None:
        if (due := self.due()) and due.at <= now:
            self.write(intents.when_due(self.state, due, self.game), now)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.table, self.state, self.awake_since)

    def screen(self) -> Screen:
        return Playing(self.snapshot(), self._kept).screen(info.USER)

    def frame(self) -> str:
        """The HTML that brings the page up to date."""
        before, self._shown = self._shown, self.screen()
        return changes(before, self._shown)
