import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from lounge.nights import standings
from lounge.nights.models import Night
from tests.support.browser import assert_accessible, play_to_the_end, sign_in
from tests.support.nights import make_night, people, play_round, started_night, tables_of
from tests.support.tables import make_user

WALL = {"width": 1920, "height": 1080}
HEAR_CHIME = """{
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    if (location.pathname.startsWith("/n/")) sessionStorage.chimed = true;
    start.call(this, at);
  };
}"""
TABLE = re.compile(r"/t/\w+/$")


def test_a_small_night_is_made_joined_and_played_to_its_podium_with_its_wall(server, new_page):
    organiser, guest = (new_page(reduced_motion="reduce") for _ in range(2))
    sign_in(organiser, server, make_user("Ada"))
    organiser.goto(f"{server.url}/nights/")
    assert_accessible(organiser)
    organiser.get_by_label("Name").fill("Office Whot")
    organiser.get_by_label("Rounds", exact=True).select_option("1")
    organiser.get_by_role("button", name="Make the night").click()
    organiser.get_by_role("button", name="Join as a player too").click()
    night = Night.objects.get()
    Night.objects.update(settings=night.rules.but(hand_size=3, turn_seconds=300).to_stored())
    link = server.url + night.get_absolute_url()

    wall, asked = new_page(viewport=WALL), []
    wall.on("request", lambda request: asked.append(request.url))
    wall.goto(f"{link}wall/")
    expect(wall.get_by_alt_text("QR code")).to_be_visible()
    guest.add_init_script(HEAR_CHIME)
    guest.goto(link)
    guest.get_by_label("Your name").fill("Bayo")
    guest.get_by_role("button", name="Join the night").click()
    expect(wall.locator(".arrivals li")).to_have_text(["Bayo", "Ada"])
    expect(organiser.locator("[data-player]")).to_have_count(2)
    for page in (organiser, wall):
        assert_accessible(page)

    organiser.get_by_role("button", name="Start the night").click()
    for page in (organiser, guest):
        page.wait_for_url(TABLE)
    assert guest.evaluate("sessionStorage.chimed")
    expect(wall.locator(".hand .back")).to_have_count(6)
    expect(wall.locator("[data-card]")).to_have_count(1)
    assert_accessible(wall)
    organiser.goto(link)
    organiser.get_by_role("button", name="Pause after this round").click()
    organiser.get_by_role("link", name="Go to your table").click()
    play_to_the_end(organiser, guest)

    organiser.get_by_role("link", name="Back to the standings").click()
    guest.wait_for_url(link)
    leader = standings.read(night)[0]
    for page in (guest, wall):
        expect(page.locator("[data-player]").first).to_have_attribute("data-points", leader.points)
    organiser.get_by_role("button", name="Carry on").click()
    for page in (organiser, guest):
        page.wait_for_url(TABLE)
    expect(wall.locator(".featured h2")).to_have_text("The final")
    play_to_the_end(organiser, guest)

    guest.get_by_role("link", name="See the podium").click()
    winner = night.entrants.get(place=1)
    for page in (guest, wall):
        expect(page.get_by_role("heading", name=f"{winner} won!")).to_be_visible()
        assert_accessible(page)
    assert asked.count(wall.url) == 1
    assert all(address.startswith((server.url, "data:")) for address in asked)
    assert "Traceback" not in server.log


def test_a_start_is_chosen_and_shown_in_each_persons_own_zone(server, new_page):
    organiser, reader = new_page(timezone_id="America/Bogota"), new_page(timezone_id="Asia/Tokyo")
    sign_in(organiser, server, make_user())
    organiser.goto(f"{server.url}/nights/")
    organiser.get_by_label("Name").fill("Far apart")
    organiser.get_by_label("Starts").fill(f"{timezone.now() + timedelta(days=3):%Y-%m-%d}T20:00")
    organiser.get_by_role("button", name="Make the night").click()
    expect(organiser.locator("#now time")).to_contain_text("20:00")
    reader.goto(organiser.url)
    expect(reader.locator("#now time")).to_contain_text("10:00")


def test_a_page_with_no_socket_still_goes_to_its_table(server, new_page):
    players, page = people(2), new_page()
    night = make_night(*players, starts=timezone.now() + timedelta(hours=1))
    page.add_init_script("window.WebSocket = undefined")
    sign_in(page, server, players[0])
    page.goto(server.url + night.get_absolute_url())
    Night.objects.update(due_at=timezone.now())
    page.wait_for_url(TABLE)
    assert page.url.endswith(tables_of(night)[0].get_absolute_url())


def test_the_wall_carries_on_through_a_restart_and_stays_when_its_owner_is_seated(server, new_page):
    players, wall = people(2), new_page(viewport=WALL)
    night = started_night(*players)
    sign_in(wall, server, players[0])
    wall.goto(f"{server.url}{night.get_absolute_url()}wall/")
    server.kill()
    server.start()
    play_round(night)
    expect(wall.locator("#now")).to_contain_text("Round 2 of 5")
    play_round(night)
    expect(wall.locator("#now")).to_contain_text("Round 3 of 5")
    assert wall.url.endswith("/wall/")
