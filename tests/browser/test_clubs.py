import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from lounge.clubs.models import Club
from lounge.nights.models import Night
from tests.support.browser import assert_accessible, play_to_the_end, sign_in
from tests.support.clubs import counted, last_month, make_club, part_of, set_night
from tests.support.tables import make_user

TABLE = re.compile(r"/t/\w+/$")


def test_a_club_is_started_joined_called_and_played(server, new_page):
    ada, bayo = (new_page(reduced_motion="reduce") for _ in range(2))
    sign_in(ada, server, make_user("Ada"))
    ada.goto(server.url)
    ada.get_by_role("link", name="Clubs").click()
    ada.get_by_label("The club’s name").fill("Okafor Family")
    ada.get_by_role("button", name="Start the club").click()
    expect(ada.get_by_role("link", name="Share on WhatsApp")).to_be_visible()
    link = ada.url
    Club.objects.update(house_rules={"hand_size": 3})

    bayo.goto(link)
    assert_accessible(bayo)
    bayo.get_by_label("Your name").fill("Bayo")
    bayo.get_by_role("button", name="Join the club").click()
    expect(ada.locator("#here")).to_contain_text("2 here now")
    bayo.get_by_role("button", name="Play", exact=True).click()
    bayo.get_by_role("button", name="Call the others").click()
    expect(bayo.get_by_text("The club has been told")).to_be_visible()
    assert_accessible(bayo)
    ada.locator("#unread").get_by_role("button", name="Play").click()
    bayo.locator("#seats").get_by_text("Ada").wait_for()
    ada.get_by_role("button", name="Start the game").click()
    play_to_the_end(ada, bayo)
    expect(bayo.get_by_text("in the club’s table")).to_be_visible()
    ada.get_by_role("button", name="Leave", exact=True).click()
    ada.wait_for_url(link)
    expect(ada.locator("[data-player]")).to_have_count(2)
    assert "Traceback" not in server.log


def test_a_night_takes_whoever_is_at_the_club_to_their_table(server, new_page):
    users, pages = [make_user(), make_user()], [new_page(), new_page()]
    club = make_club(*users)
    set_night(club, users[0], timezone.now() + timedelta(minutes=5))
    pages[1].add_init_script("window.WebSocket = undefined")
    for page, user in zip(pages, users, strict=True):
        sign_in(page, server, user)
        page.goto(server.url + club.get_absolute_url())
    pages[0].wait_for_selector("body[data-live]")
    pages[0].wait_for_load_state("networkidle")
    Night.objects.update(due_at=timezone.now())
    for page in pages:
        page.wait_for_url(TABLE)
        expect(page.locator("#hand .card").first).to_be_visible()
    assert [page.locator("[data-blank]").count() for page in pages] == [1, 0]


def test_every_page_is_accessible_and_fits_a_narrow_screen(server, new_page):
    ada, long, bayo = make_user("Ada"), make_user("W" * 30), make_user("Bayo")
    club = make_club(ada, long, bayo, name="W" * 60)
    for at in [last_month(club)] * 5 + [None] * 5:
        game = counted(club, long, ada, bayo, at=at)
    night = set_night(club, ada, timezone.now() + timedelta(days=2), weekly="on")
    club.people.create(user=make_user("M" * 30), status="asking")
    page = new_page(viewport={"width": 320, "height": 568})
    sign_in(page, server, ada)
    month = f"{last_month(club):%Y-%m}/"
    paths = ["", month, f"{month}games/", "people/", f"people/{part_of(club, long).pk}/"]
    paths += ["settings/", "nights/", f"nights/{night.pk}/", f"games/{game.pk}/strike/"]
    for address in ["/", "/clubs/", *(club.get_absolute_url() + path for path in paths)]:
        assert page.goto(server.url + address).ok
        page.evaluate(
            "document.querySelectorAll('main details').forEach((one) => (one.open = true))"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address
        assert_accessible(page)
