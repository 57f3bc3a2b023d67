from datetime import timedelta

from django.utils import timezone

from accounts import suspensions
from lounge.champions.models import Win
from lounge.desk.models import DeletedAccount, Report
from lounge.ratings.models import Entry
from tests.guards.told.scene import case
from tests.support.results import regular, result
from tests.support.tables import dealt_table, make_user, play_out

SUSPENDING = {"length": "for-good", "reason": "Stalling.", "sure": ""}
SUSPENDED = "Staff have suspended your account for good. Their reason: Stalling."
OVER = (
    "Your suspension is over. Welcome back. "
    "Staff had suspended your account for this reason: Stalling."
)
CLOSING = {"up_to": 2**40, "outcome": "acted", "why": "Warned"}
LOOKED_AT = "Staff have looked at your report of ..., and acted on it. Thank you."
WIN_VOIDED = "Staff took your win of ... off the champions board, with any coins for it: Farmed"
GAME_VOIDED = "Staff voided your rated game of ...: Farmed"


def a_win(s):
    return Win.objects.get(game=result(s.ada, regular()))


def a_rated_game(s):
    return Entry.objects.get(game=play_out(dealt_table(s.ada, s.bayo, rated=True)), user=s.ada)


@case("admin:accounts_user_suspend")
def suspending(s):
    s.post(s.staff, s.ada.pk, **SUSPENDING)
    return {s.ada: SUSPENDED}


@case("admin:accounts_user:suspend")
def suspending_from_the_list(s):
    s.select(s.ada, **SUSPENDING)
    return {s.ada: SUSPENDED}


@case("admin:accounts_user_restore")
def lifting(s):
    suspensions.suspend(s.ada, "Stalling.", None)
    s.post(s.staff, s.ada.pk, reason="Sorry", sure="")
    return {s.ada: OVER}


@case("admin:accounts_user:restore")
def lifting_from_the_list(s):
    suspensions.suspend(s.ada, "Stalling.", None)
    s.select(s.ada, reason="Sorry")
    return {s.ada: OVER}


@case("job:suspensions.lift_expired")
def being_away_for_a_whole_suspension(s):
    suspensions.suspend(s.ada, "Stalling.", timezone.now() - timedelta(seconds=1))
    s.begin()
    suspensions.lift_expired()
    return {s.ada: OVER}


@case("admin:accounts_user_notice")
def sending_a_notice(s):
    s.post(s.staff, s.ada.pk, text="Please hurry.", sure="")
    return {s.ada: "From the staff: Please hurry."}


@case("admin:accounts_user_change")
def renaming(s):
    s.post(s.staff, s.ada.pk, name="Kemi")
    return {s.ada: "Staff changed your name from Ada to Kemi. ..."}


@case("admin:accounts_user_change")
def renaming_a_guest(s):
    guest = make_user(is_guest=True, nickname="Rude")
    s.post(s.staff, guest.pk, name="Kemi")
    return {guest: "Staff changed your name from Rude (guest) to Kemi (guest)."}


@case("admin:accounts_user_change")
def giving_rights(s):
    s.post(s.staff, s.ada.pk, name="Ada", is_staff="on")
    return {s.ada: "Staff changed what your account may do at the staff’s desk."}


@case("admin:auth_user_password_change")
def setting_a_password(s):
    password = dict.fromkeys(["password1", "password2"], "suya-and-zobo")
    s.post(s.staff, s.ada.pk, **password, usable_password="true")
    return {s.ada: "Staff set a new password for your account."}


@case("admin:accounts_user_recovery_link")
def giving_a_recovery_link(s):
    s.post(s.staff, s.ada.pk, status=200, reason="She rang.")
    return {s.ada: "Staff made a recovery link for your account. ..."}


@case("admin:desk_report_close")
def closing_a_report(s):
    Report.objects.create(reporter=s.ada, player=s.bayo, reason="stalling")
    s.post(s.staff, s.bayo.pk, **CLOSING)
    return {s.ada: LOOKED_AT}


@case("admin:desk_report_close_deleted")
def closing_a_report_of_a_deleted_account(s):
    deleted = DeletedAccount.objects.create(was_guest=True)
    Report.objects.create(reporter=s.ada, deleted=deleted, reason="stalling")
    s.post(s.staff, deleted.pk, **CLOSING)
    return {s.ada: LOOKED_AT}


@case("admin:champions_win:void")
def voiding_wins(s):
    s.select(a_win(s), reason="Farmed")
    return {s.ada: WIN_VOIDED}


@case("admin:champions_win_change")
def voiding_a_win(s):
    s.post(s.staff, a_win(s).pk, void_reason="Farmed")
    return {s.ada: WIN_VOIDED}


@case("desk:farming")
def voiding_farmed_wins(s):
    s.post(s.staff, win=a_win(s).pk, reason="Farmed")
    return {s.ada: WIN_VOIDED}


@case("admin:ratings_entry:void")
def voiding_rated_games(s):
    s.select(a_rated_game(s), reason="Farmed")
    return dict.fromkeys([s.ada, s.bayo], GAME_VOIDED)


@case("admin:ratings_entry_change")
def voiding_a_rated_game(s):
    s.post(s.staff, a_rated_game(s).pk, void_reason="Farmed")
    return dict.fromkeys([s.ada, s.bayo], GAME_VOIDED)
