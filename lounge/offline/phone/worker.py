"""Answers the table's page, static/js/offline/table.js. Both ways, a message is JSON."""

import json
import secrets
import time
from typing import Any

from django.utils.translation import gettext as _

from lounge.lib.errors import RefusedError
from lounge.offline.phone import info, saves
from lounge.offline.phone.info import SEAT, USER
from lounge.offline.phone.table import PhoneTable
from lounge.realtime.regions import toast
from lounge.rulesets import refusals
from lounge.rulesets.shapes import wording
from lounge.tables.games import intents
from lounge.tables.screens import lists, regions
from whot import Move, WhotError
from whot.review import hint

Message = dict[str, Any]

# The keys are the last parts of the buttons' addresses.
INTENTS = {"pause": intents.pause, "resume": intents.resume, "back": intents.come_back}
LISTS = {"moves": lists.moves, "players": lists.players}
# When only house players are left in a match, they play for this long between answers.
PLAY_OUT_SECONDS = 0.25


class Worker:
    table: PhoneTable
    options: Message
    """The person's `speed` and `local` words, which are kept from game to game."""

    def answer(self, request: Message) -> Message:
        now, asked = time.time(), request["do"]
        if asked == "leave":
            return {"saved": None, "going": False, "options": self.options, "left": True}
        if asked == "open" and (refusal := self._open(request, now)):
            return {"refusal": refusal}
        try:
            extra = self._do(asked, request, now)
        except RefusedError as error:
            extra = toast(str(error))
        except WhotError as error:
            extra = toast(refusals.words(error, self.options["local"]))
        table = self.table
        state, due = table.state, table.due()
        is_settled = bool(state.winners) or state.people_are_out
        return {
            "frame": "".join([table.frame(), extra]),
            "html": str(LISTS[asked](table.snapshot(), USER)) if asked in LISTS else None,
            "wait": max(0, due.at - time.time()) if due else None,
            "saved": json.dumps(table.save),
            "going": not state.ending,
            "options": self.options,
            "outcome": {"game": table.game.key, "won": SEAT in state.winners}
            if is_settled
            else None,
        }

    def _open(self, request: Message, now: float) -> str:
        """Returns the reason, if the saved game cannot be opened."""
        self.options = {"speed": "", "local": False, **request["options"]}
        saved = request["saved"]
        try:
            self._load(json.loads(saved) if saved else _new(request["choice"]), now)
        except saves.TooNewError:
            why = _(
                "Your game cannot be opened, because it was saved by a newer version than this one."
            )
        except WhotError as error:
            why = _(
                "Your game cannot be opened, because this version's rules do not allow it "
                "(%(why)s)."
            ) % {"why": refusals.words(error)}
        except Exception:
            why = _("Your game cannot be opened, because what this phone had stored is damaged.")
        else:
            return ""
        return " ".join([why, _("Your tally is safe.")])

    def _load(self, save: saves.Save, now: float) -> None:
        self.table = PhoneTable(save, self.options["speed"], self.options["local"], now)

    def _do(self, asked: str, request: Message, now: float) -> str:
        """Returns any HTML to show besides the table."""
        table, state = self.table, self.table.state
        if asked == "tick":
            table.do_what_is_due(now)
            while table.state.frozen_at and table.due() and time.time() < now + PLAY_OUT_SECONDS:
                table.do_what_is_due(time.time())
        elif asked == "wake":
            table.awake_since = now
        elif asked == "move":
            table.write(
                intents.move(state, SEAT, Move.parse(request["move"]), request["step"]), now
            )
        elif asked in INTENTS:
            table.write(INTENTS[asked](state, SEAT), now)
        elif asked == "speed":
            self.options["speed"] = request["speed"]
            table.write(intents.choose_speed(state, SEAT, request["speed"]), now)
        elif asked == "words":
            self.options["local"] = request["local"] == "yes"
            table.table = info.table_info(table.game, self.options["local"])
        elif asked == "again" and state.ending:
            self._load(_new(table.save["choice"]), now)
        elif asked == "hint" and not state.ending:
            given = hint(state.game.view(SEAT), table.game.names, wording(self.options["local"]))
            return regions.advice(given.text, given.move, state.step)
        return ""


def _new(choice: Message) -> saves.Save:
    return saves.new(choice, secrets.token_hex(32))


_worker = Worker()


def answer(text: str) -> str:
    return json.dumps(_worker.answer(json.loads(text)))
