"""A new operator's first minutes, on a phone."""

from playwright.sync_api import expect

from lounge.desk import first_staff
from tests.support import logos, nights
from tests.support.browser import assert_accessible
from tests.support.services import wait_until

NAME = "Wonderful Waterside Hotel, Eko"


def assert_fits_and_is_accessible(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def test_from_the_installers_link_to_a_lounge_with_its_own_name(server, new_page):
    page = new_page(viewport={"width": 320, "height": 640})
    page.goto(server.url + first_staff.new_path())
    assert_fits_and_is_accessible(page)
    page.get_by_label("Name").fill("Adaeze Okonkwo")
    for box in page.locator("[type=password]").all():
        box.fill("suya and zobo")
    page.get_by_role("button", name="Make the account").click()
    expect(page.locator("#problems")).to_contain_text("no contact details")
    assert_fits_and_is_accessible(page)

    page.get_by_role("link", name="Name and logo").click()
    logo = {"name": "IMG_2041.jpg", "mimeType": "image/jpeg", "buffer": logos.photo_on_its_side()}
    page.locator("#id_name").fill(NAME)
    page.get_by_label("Line of welcome").fill("Cold drinks by the lagoon, and Whot every Friday")
    page.get_by_label("Accent colour").fill("maroon")
    page.locator("#id_logo").set_input_files(logo)
    page.get_by_role("button", name="Save").click()
    expect(page.locator("form.card")).to_contain_text("Choose the logo again")
    assert_fits_and_is_accessible(page)
    page.get_by_label("Accent colour").fill("#f50")
    page.locator("#id_logo").set_input_files(logo)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_alt_text("The logo")).to_be_visible()

    page.get_by_role("link", name="See the lounge").click()
    expect(page.locator(".brand")).to_have_text(NAME)
    assert_fits_and_is_accessible(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".brand")).to_have_css("color", "rgb(255, 85, 0)")
    # The worker installs only if it can keep every file of the offline page.
    wait_until(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))

    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{server.url}{nights.started_night(*nights.people(2)).get_absolute_url()}wall/")
    expect(page.locator("#brand")).to_have_text(NAME)
    assert_fits_and_is_accessible(page)
