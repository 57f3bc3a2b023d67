"""Who reads which language."""

import json
import re

import pytest
from django.test import Client
from django.utils import translation

from accounts import notices, resets
from accounts.languages import in_language_of
from accounts.models import User
from lounge.lib.languages import in_each
from lounge.offline.building.program import ENTRY, program
from lounge.realtime import versions
from lounge.tables.notices import LetBackIn
from tests.languages import made_up
from tests.support.clubs import make_club
from tests.support.nights import make_night
from tests.support.phone import Shims, choice_of, tour
from tests.support.solo import send_deal
from tests.support.tables import dealt_table, make_user, play_out, secret_where, waiting_table
from tests.support.visitors import Page, Visitor, play_to_the_end

SWITCH = "/accounts/language/"


def language_of(response):
    return Page(response.text).all("html")[0]["lang"]


def browser(accepts="", user=None):
    client = Client(headers={"Accept-Language": accepts})
    if user:
        client.force_login(user)
    return client


@pytest.mark.parametrize(
    ("accepts", "shown"),
    [("fr-CI,fr;q=0.9,en;q=0.8", "fr"), ("pcm-NG", "pcm"), ("yo,en-NG,fr", "en-gb"), ("", "en-gb")],
)
def test_the_browser_chooses_at_first(db, accepts, shown):
    page = browser(accepts).get("/")
    assert language_of(page) == shown
    assert Page(page.text).text(".languages") == "English Pidgin Français"


@pytest.mark.parametrize(
    "make", [waiting_table, make_club, send_deal, lambda user: make_night(organiser=user)]
)
def test_a_preview_is_in_its_makers_language_unless_one_is_asked_for(lounge_db, make):
    link = make(make_user("Awa", language="fr")).get_absolute_url()
    assert [language_of(browser(asks).get(link)) for asks in ("", "en")] == ["fr", "en-gb"]


def test_each_reader_at_a_table_has_their_own_words_for_a_former_player(lounge_db):
    people = [make_user("Ada"), make_user("Awa", language="fr"), make_user("Gone")]
    table = dealt_table(*people)
    play_out(table)
    table.game.players.filter(user=people[2]).update(user=None)
    english, french = (browser(user=one).get(table.get_absolute_url()).text for one in people[:2])
    assert "A former player" in english
    assert "former player" not in french
    assert "ancien joueur" in french


def test_a_notice_names_a_former_player_in_whichever_language_it_is_worded(lounge_db):
    ada, gone = make_user("Ada"), make_user("Gone")
    notices.tell(ada, LetBackIn(waiting_table(make_user()), gone))
    gone.delete()
    notice = notices.first_of(ada.notices.unread())
    worded = in_each(lambda: notice.text)
    assert "A former player" in worded["en-gb"]
    assert "ancien joueur" in worded["fr"]


def test_a_strangers_choice_passes_to_their_account_and_to_its_other_browsers(lounge_db):
    phone = browser("en")
    assert phone.post(SWITCH, {"language": "FR", "next": "/rules/"}).url == "/rules/"
    assert (language_of(phone.get("/")), User.objects.count()) == ("fr", 0)
    phone.post("/play/")
    laptop = browser("en", User.objects.get())
    assert language_of(laptop.get("/")) == "fr"
    laptop.post(SWITCH, {"language": "pcm"})
    assert language_of(phone.get("/")) == language_of(phone.get("/offline/")) == "pcm"
    phone.post(SWITCH, {"language": "en"})
    assert language_of(laptop.get("/")) == "en-gb"


@pytest.mark.parametrize("typed", ["", "de", "../fr", "x" * 600])
def test_a_language_that_is_not_offered_is_refused(db, typed):
    answer = browser(user=make_user()).post(SWITCH, {"language": typed})
    assert (answer.status_code, User.objects.get().language) == (400, "")
    assert "model-translated, and no native speaker" in answer.text


def test_somebody_who_never_chose_is_written_to_in_their_browsers_language(lounge_db):
    phone = browser("fr")
    phone.post("/play/")
    with in_language_of(user := User.objects.get()):
        assert translation.get_language() == "fr"
    assert language_of(browser("en", user).get("/")) == "en-gb"
    with in_language_of(User(language="no-longer-offered")):
        assert translation.get_language() == "en-gb"


def test_mail_is_in_its_recipients_language(
    made_up_language, db, settings, mailoutbox, monkeypatch
):
    settings.EMAIL_HOST, settings.WHOT_URL = "mail.example", "http://testserver"
    make_user(email="ada@whot.example", password="jollof-and-dodo", language=made_up_language)
    monkeypatch.setattr("lounge.lib.outbox.mail.connection.close", lambda: None)
    resets.MAIL.send("ada@whot.example", typed="ada@whot.example")
    [mail] = mailoutbox
    assert made_up.translated("password") in mail.subject
    assert made_up.translated("reset a password") in mail.body


def test_the_admin_stays_english(db):
    assert language_of(browser("fr").get("/admin/login/")) == "en-gb"


def test_people_at_one_table_each_read_their_own(made_up_server):
    ada, bayo = make_user("1", language=made_up.CODE), make_user("2")
    table = dealt_table(ada, bayo, secret=secret_where(lambda game: game.turn == 1))
    first, second, stranger = (Visitor(made_up_server, user) for user in (ada, bayo, None))
    stranger.http.headers["Accept-Language"] = made_up.CODE
    other, english, watcher = (one.watch(table.code) for one in (first, second, stranger))

    def assert_each_reads(selector, text, *tabs):
        for tab in tabs:
            wanted = text if tab is english else made_up.translated(text)
            tab.until(lambda tab, wanted=wanted: wanted in tab.text(selector), seconds=20)

    other.send("market")
    assert_each_reads("#notice", "It is not your turn", other)
    second.post(f"/t/{table.code}/say/", phrase="well-played")
    assert_each_reads("#talk", "Well played", other, english, watcher)
    english.send("market")
    assert_each_reads("#latest", "went to market", other, english, watcher)
    play_to_the_end(other, english)
    for tab in other, watcher.until(lambda tab: tab.over):
        assert not re.search("[a-z]{2}", tab.text("#result-title, #prompt, #market-size"))
    assert not set("".join(english.frames)) & set("àñòŕţ")


def test_a_live_page_and_a_notice_reach_each_socket_in_its_own_language(made_up_server):
    ada = make_user()
    visitor, sockets = Visitor(made_up_server, ada), {}
    for language in made_up.CODE, "en-gb":
        with translation.override(language):
            sockets[language] = visitor.connect(f"/ws/?v={versions.current()}")
            assert versions.RELOAD not in sockets[language].recv(60)
    notices.tell(ada, notices.SuspensionOver())
    notices.tell(ada, notices.GuestRenamed("1", "2"))
    visitor.post("/accounts/notices/read/", notice=ada.notices.first().pk)
    for language, socket in sockets.items():
        text = "Staff changed your name"
        wanted = made_up.translated(text) if language == made_up.CODE else text
        while wanted not in socket.recv(20):
            pass


def test_the_download_speaks_one_language_as_the_server_does(made_up_language):
    with translation.override(made_up_language):
        exchanges, modules = tour(choice_of("knockout", 3, knockout_at=20)), program()
    phone = Shims(modules)
    answer = phone.load(ENTRY).answer
    for phone.now, request, expected in exchanges:
        assert json.loads(answer(request)) == expected, request
    assert made_up.translated("Your turn") in modules["built_data"].source
    assert made_up.translated("Language") not in modules["built_data"].source
    assert "SENTENCES = {}" in program()["built_data"].source
