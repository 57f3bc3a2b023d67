"""What people type, as a phone shows it."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from lounge.desk.models import Announcement, Operator
from lounge.home.models import Furniture
from lounge.nights.models import Night
from lounge.realtime import presence
from lounge.tables.models import RulePreset, SavedRules, Table
from tests.support.browser import assert_accessible, sign_in
from tests.support.homes import furnished
from tests.support.nights import fresh, make_night, people, play_night, started_night
from tests.support.notices import say
from tests.support.results import regular, result
from tests.support.tables import make_user, waiting_table


def unbroken(length):
    return "W" * length


def test_the_longest_unbroken_text_widens_no_page(serve, new_page):
    ada, other = regular(unbroken(30)), regular("M" * 30)
    game = result(ada, other)
    say(ada, unbroken(500))
    Announcement.objects.create(text=unbroken(160))
    Operator.objects.update(name=unbroken(100), about=unbroken(2000))
    Furniture.objects.update(name=unbroken(40), blurb=unbroken(120))
    RulePreset.objects.update(name=unbroken(40), blurb=unbroken(160))
    preset = RulePreset.objects.first()
    SavedRules.objects.create(owner=ada, name=unbroken(40), settings=preset.rules.to_stored())
    Table.objects.filter(kind="standing").update(name=unbroken(60))
    named = {"name": unbroken(60), "organiser": ada, "listed": "on"}
    over = play_night(started_night(ada, other, rounds=1, **named)).get_absolute_url()
    coming = make_night(ada, other, starts=timezone.now() + timedelta(hours=1), **named)
    night, table = coming.get_absolute_url(), waiting_table(ada).get_absolute_url()
    paths = [
        *("/", "/nights/", night, f"{night}manage/", f"{night}wall/", over, f"{over}wall/"),
        *(table, f"{table}rules/", f"/games/{game.key}/", "/rules/", "/about/", "/privacy/"),
        *(ada.get_absolute_url(), other.get_absolute_url(), furnished(ada).get_absolute_url()),
        *("/shop/", "/champions/", "/accounts/"),
    ]
    server, page = serve(), new_page(viewport={"width": 320, "height": 640})
    sign_in(page, server, ada)
    too_wide = {}
    for path in paths:
        assert page.goto(server.url + path).ok, path
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 320:
            too_wide[path] = width
    assert too_wide == {}


def test_a_night_is_made_in_the_phones_zone_and_asks_before_an_early_start(server, new_page):
    page, day = new_page(timezone_id="Europe/London"), timezone.localdate() + timedelta(days=7)
    sign_in(page, server, make_user())
    page.goto(f"{server.url}/nights/")
    expect(page.locator("[data-zone]")).to_have_text("Europe/London")
    page.get_by_label("Name").fill("Next week")
    page.get_by_label("Starts").fill(f"{day}T20:00")
    page.get_by_role("button", name="Make the night").click()
    page.get_by_text("Start the night now").click()
    night = Night.objects.get()
    assert (night.zone, night.slot.hour, night.round) == ("Europe/London", 20, 0)
    assert_accessible(page)
    for player in people(2):
        night.entrants.create(user=player)
        presence.check_in(night.topic, player.pk)
    page.get_by_role("button", name="Yes, start it now").click()
    expect(page.get_by_role("button", name="Pause after this round")).to_be_visible()
    assert fresh(night).round == 1
