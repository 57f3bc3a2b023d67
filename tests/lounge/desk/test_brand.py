"""The lounge's own name, welcome, logo and accent colour."""

import re
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from PIL import Image

from lounge.lib.brand import accents, logos
from lounge.lib.brand.models import Brand, Picture
from lounge.lib.outbox import mail
from tests.support import nights
from tests.support.logos import BLUE, RED, encoded, noise, photo_on_its_side, transparent
from tests.support.rules import make_staff
from tests.support.services import wait_until
from tests.support.visitors import Page, Visitor

ADDRESS = "/admin/desk/brand/"
NAME = "Mama Put’s <Bar> & Grill"


def save(staff, logo=None, **fields):
    files = {"logo": SimpleUploadedFile("logo.png", logo)} if logo is not None else {}
    return Page(staff.post(ADDRESS, fields | files).text).text(".errorlist")


def picture(address):
    return Image.open(BytesIO(Client().get(address).content))


def colour_at(image, x, y):
    return pytest.approx(image.convert("RGB").getpixel((x, y)), abs=12)


def test_the_name_and_welcome_reach_every_kind_of_page(staff, client):
    assert not save(staff, name=f" {NAME}\u200b ", welcome="Cold drinks, hot Whot")
    wall = f"{nights.started_night(*nights.people(2)).get_absolute_url()}wall/"
    for address in ["/", "/about/", "/nowhere/", "/offline/", "/offline/play/", wall]:
        page = Page(html := client.get(address).text)
        assert (page.text(".brand"), "Whot Lounge" in html) == (NAME, False), address
        assert page.text("title").endswith(NAME)
    assert Page(staff.get("/admin/").text).text("#site-name") == f"{NAME} staff"

    page = Page(client.get("/").text)
    assert page.text("#welcome") == "Cold drinks, hot Whot"
    tags = {tag["property"]: tag["content"] for tag in page.all("[property]")}
    assert (tags["og:title"], tags["og:site_name"]) == (f"Come and play Whot at {NAME}", NAME)
    assert tags["og:description"] == "Cold drinks, hot Whot"
    [link] = page.all("[rel=manifest]")
    assert link["href"] != "/manifest.webmanifest"
    assert client.get(link["href"]).json()["name"] == NAME

    assert not save(staff, name="")
    assert Page(client.get("/").text).text(".brand") == "Whot Lounge"


def test_a_page_reads_the_brand_with_no_query(staff, client, django_assert_num_queries):
    save(staff, transparent("black"), name=NAME, accent="coral")
    with django_assert_num_queries(0):
        assert Page(client.get("/offline/").text).text(".brand") == NAME


@pytest.mark.parametrize(
    ("setting", "sender"),
    [
        ("lounge@whot.example", '"Eko, Hotel" <lounge@whot.example>'),
        ("Desk <desk@whot.example>", "Desk <desk@whot.example>"),
    ],
)
def test_mail_is_from_the_lounge_by_name(lounge_db, settings, mailoutbox, setting, sender):
    settings.DEFAULT_FROM_EMAIL, Brand.current = setting, Brand(own_name="Eko, Hotel")
    mail.send("ada@example.org", "Hello", "")
    assert mailoutbox[0].from_email == sender


@pytest.mark.parametrize("typed", ["#FF7F50", "ff7f50", " Coral ", "rgb(255, 127, 80)"])
def test_an_accent_is_read_as_people_write_it_and_darkened_for_daylight(staff, client, typed):
    assert not save(staff, accent=typed)
    [link] = Page(client.get("/about/").text).all("[rel=stylesheet][href^='/brand/']")
    day, night = re.findall(r"#\w{6}", client.get(link["href"]).text)
    assert night == "#ff7f50"
    assert 4.5 <= accents.contrast(day, accents.DAY) < 4.7


def test_an_unreadable_accent_is_refused_with_one_that_is_taken(staff):
    assert accents.contrast("#777777", "#ffffff") == pytest.approx(4.48, abs=0.01)
    refusal = save(staff, name=NAME, accent="navy")
    assert "too dark to read" in refusal
    assert not Brand.objects.exists()
    assert not save(staff, accent=re.search(r"#\w{6}", refusal)[0])


@pytest.mark.parametrize("typed", ["#12", "sunset", "rgb(999,0,0)", "red;}*{display:none"])
def test_what_is_no_colour_is_refused(staff, typed):
    assert "not a colour" in save(staff, accent=typed)


def test_a_phone_photo_is_turned_upright_and_loses_what_the_camera_wrote(staff, client):
    assert not save(staff, photo_on_its_side())
    page = Page(client.get("/").text)
    [shown], [preview] = page.all(".brand img"), page.all("[property='og:image']")
    icons = client.get(Brand.current.manifest).json()["icons"]
    for address in [shown["src"], preview["content"], *(icon["src"] for icon in icons)]:
        image = picture(address)
        assert colour_at(image, image.width // 2, image.height * 3 // 10) == RED
        assert colour_at(image, image.width // 2, image.height * 7 // 10) == BLUE
    assert colour_at(picture(shown["src"]), 0, 0) in (RED, BLUE)
    for icon in icons:
        image = picture(icon["src"])
        assert (icon["sizes"], icon["type"]) == (
            "{}x{}".format(*image.size),
            Image.MIME[image.format],
        )
    assert not any(b"Tecno" in bytes(one.data) for one in Picture.objects.all())


@pytest.mark.parametrize(("ink", "tile"), [("black", (248, 239, 217)), ("white", (29, 37, 105))])
def test_a_transparent_logo_is_trimmed_and_set_on_a_colour_that_shows_it(staff, ink, tile):
    assert not save(staff, transparent(ink))
    icon = picture(Brand.current.large_icon)
    assert colour_at(icon, 0, 0) == tile
    assert colour_at(icon, 256, 256) == Image.new("RGB", (1, 1), ink).getpixel((0, 0))


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "size"),
    [
        ("CMYK", (0, 0, 0, 127), "JPEG", (90, 60)),
        ("I;16", 0x8080, "PNG", (90, 60)),
        ("L", 128, "PNG", (1, 1)),
        ("LA", (128, 255), "PNG", (3000, 1)),
        ("RGB", (128, 128, 128), "WEBP", (90, 60)),
    ],
)
def test_unusual_pictures_keep_their_colour(mode, colour, kind, size):
    drawn = logos.pictures(BytesIO(encoded(Image.new(mode, size, colour), kind)))
    assert colour_at(Image.open(BytesIO(drawn["preview.jpg"])), 600, 315) == (128, 128, 128)


def test_the_icon_that_every_visit_fetches_is_small_whatever_the_logo():
    drawn = logos.pictures(BytesIO(encoded(noise(40), "PNG")))
    assert len(drawn["icon-192.webp"]) <= logos.ICON_BYTES


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a JPEG, PNG or WebP"),
        (lambda: encoded(noise(9), "GIF"), "not a JPEG, PNG or WebP"),
        (lambda: encoded(noise(99), "PNG")[:9000], "damaged"),
        (lambda: encoded(Image.new("1", (6000, 6000)), "PNG"), "million pixels"),
        (lambda: encoded(Image.new("RGBA", (9, 9)), "PNG"), "wholly transparent"),
        (lambda: bytes(20_000_001), "too large"),
        (lambda: b"", "empty"),
    ],
)
def test_anything_else_is_refused_and_the_old_logo_stays(staff, make, reason):
    save(staff, transparent("black"))
    before = Brand.objects.get().logo_digest
    assert reason in save(staff, make())
    assert Brand.objects.get().logo_digest == before


def test_a_logo_stays_until_it_is_replaced_or_removed_and_is_in_the_database(staff, capsys):
    save(staff, transparent("black"))
    first = Brand.current.icon
    save(staff, name=NAME)
    assert Brand.current.icon == first
    save(staff, transparent("white"))
    assert Brand.current.icon != first
    call_command("dumpdata", "brand")
    assert "icon-512.png" in capsys.readouterr().out
    save(staff, remove_logo="on")
    assert Brand.current.icon.endswith("icon.svg")
    assert not Picture.objects.exists()


def test_a_running_lounge_takes_a_large_file_from_staff_alone_and_hears_of_changes(server):
    staff, stranger = Visitor(server, make_staff("Warden")), Visitor(server)
    large = {"logo": ("logo.jpg", encoded(noise(1200), "JPEG", quality=95))}
    assert len(large["logo"][1]) > 10**6
    assert (
        stranger.http.post(ADDRESS, files=large, headers={"Cookie": "upload=1"}).status_code == 413
    )
    wall = f"{nights.started_night(*nights.people(2)).get_absolute_url()}wall/"
    page = Page(stranger.get(wall).text)
    with stranger.connect(page.socket_address) as socket:
        staff.get(ADDRESS)
        fields = {"name": NAME, "csrfmiddlewaretoken": staff.http.cookies["csrftoken"]}
        assert "Saved" in staff.http.post(ADDRESS, data=fields, files=large).text
        while page.text("#brand") != NAME:
            page.apply(socket.recv(60))
    # As another process would.
    Brand.objects.update(own_name="Eko Hotel")
    wait_until(lambda: "Eko Hotel" in stranger.get("/about/").text)
