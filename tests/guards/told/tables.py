from datetime import timedelta

from django.utils import timezone

from lounge.tables import seating
from lounge.tables.models import Game, Table
from lounge.tables.seating import dealing, tidying
from tests.guards.told.scene import case
from tests.support.tables import append, dealt_table, play_out, waiting_table

NAMED = {"name": "The corner"}


def rules_form(table, **changes):
    rules = {name: value for name, value in table.rules.to_dict().items() if value}
    del rules["max_players"]
    return rules | {"preset": table.preset.slug, "seats": table.size, "level": "normal"} | changes


@case("tables:sit")
def sitting_down(s):
    table = waiting_table(s.ada, seats=3)
    s.post(s.bayo, table.code)
    return {s.ada: f"Bayo has sat down at {table}, and is waiting for you."}


@case("tables:sit")
def filling_the_table(s):
    s.post(s.bayo, waiting_table(s.ada, **NAMED).code)
    return {s.ada: "Your table has filled: Bayo took the last seat at The corner."}


@case("tables:leave")
def the_host_leaving(s):
    s.post(s.ada, waiting_table(s.ada, s.bayo, **NAMED).code)
    return {s.bayo: "Ada left The corner, so you are now its host."}


@case("tables:remove")
def removing(s):
    s.post(s.ada, waiting_table(s.ada, s.bayo, **NAMED).code, 1)
    return {s.bayo: "Ada removed you from The corner."}


@case("tables:let_back")
def letting_back(s):
    seating.remove(table := waiting_table(s.ada, s.bayo, **NAMED), s.ada, 1)
    s.post(s.ada, table.code, person=s.bayo.pk)
    return {s.bayo: "Ada has let you back in at The corner."}


@case("tables:rules")
def changing_the_seats_and_level(s):
    table = waiting_table(s.ada, s.bayo, **NAMED)
    s.post(s.ada, table.code, **rules_form(table, seats=4, level="easy"))
    return {
        s.bayo: "Ada changed the next game at The corner. Its rules are Naija Classic.\n"
        "Seats: There are now 4 seats.\nThe house: Its level is now Easy."
    }


@case("tables:rules")
def house_rules_at_a_rated_table(s):
    table = waiting_table(s.ada, s.bayo, rated=True, **NAMED)
    s.post(s.ada, table.code, **rules_form(table, hand_size=4))
    return {
        s.bayo: "Ada changed the next game at The corner. Its rules are Naija Classic, house rules."
        "\nUnrated: A game under house rules changes nobody’s rating.\n..."
    }


@case("tables:start")
def dealing_under_rules_that_were_not_read(s):
    table = waiting_table(s.ada, s.bayo, **NAMED)
    seating.set_rules(table, s.ada, table.preset, table.rules, 3, "normal")
    Table.objects.update(rules_changed_at=timezone.now() - timedelta(minutes=1))
    s.post(s.ada, table.code)
    return {
        s.bayo: "Ada changed the game at The corner. Tap Naija Classic there to read its rules. ..."
    }


@case("tables:start")
def dealing_without_somebody(s):
    play_out(table := dealt_table(s.ada, s.bayo, **NAMED))
    s.post(s.ada, table.code)
    text = "The next game at The corner was dealt without you, as you had not asked to play again."
    return {s.bayo: text}


@case("tables:start")
def dealing_in_somebody_who_is_away(s):
    s.post(s.ada, waiting_table(s.ada, s.bayo, **NAMED).code)
    return {s.bayo: "Ada started a game at The corner, and you were dealt in."}


@case("admin:tables_table:close")
def staff_closing(s):
    s.select(dealt_table(s.ada, s.bayo, **NAMED))
    return dict.fromkeys([s.ada, s.bayo], "Staff closed The corner, where you had a seat.")


@case("admin:tables_table:reset")
def staff_resetting(s):
    s.select(waiting_table(s.ada, **NAMED))
    return {s.ada: "Staff reset The corner, where you had a seat."}


@case("admin:tables_table_change")
def staff_changing_a_standing_table(s):
    table = waiting_table(s.ada, kind="standing", **NAMED)
    s.post(s.staff, table.pk, preset=table.preset_id, size=5, **NAMED)
    return {s.ada: "Staff changed the next game at The corner. ...There are now 5 seats."}


@case("admin:tables_rulepreset_change")
def staff_editing_a_preset(s):
    preset = waiting_table(s.ada, **NAMED).preset
    fields = {name: value for name, value in preset.rules.to_dict().items() if value}
    about = {"name": preset.name, "blurb": preset.blurb, "position": 1, "default": "on"}
    s.post(s.staff, preset.pk, **fields | about | {"hand_size": 4})
    return {s.ada: "Staff changed the next game at The corner. Its rules are Naija Classic.\n..."}


@case("job:sweep.sweep")
def waiting_too_long(s):
    waiting_table(s.ada, **NAMED)
    Table.objects.update(active_at=timezone.now() - tidying.IDLE_TABLE)
    s.begin()
    seating.tidy()
    return {s.ada: "Your seat at The corner has gone, as no game was started there."}


@case("job:sweep.sweep")
def not_coming_back_to_a_game(s):
    append(table := dealt_table(s.ada, s.bayo, **NAMED), (1, "away", "table"))
    play_out(table)
    Game.objects.update(ended_at=timezone.now() - timedelta(hours=1))
    s.begin()
    seating.tidy()
    text = "Your game at The corner ended while you were away. The house played your cards."
    return {s.bayo: text}


@case("job:sweep.tick")
def missing_a_deal_that_was_put_off(s):
    play_out(table := dealt_table(s.ada, s.bayo, **NAMED))
    dealing.play_again(table, s.ada)
    Table.objects.update(deal_at=timezone.now())
    s.begin()
    dealing.deal_if_due(table.pk)
    return {s.bayo: "The next game at The corner was dealt without you, ..."}
