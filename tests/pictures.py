"""Retakes the README's pictures: `python -m tests.pictures`.

Each is of the real site, on a throwaway database with staged players.
"""

import base64
import os

import django
from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import sync_playwright

from tests.support.server import ROOT, Server
from tests.support.services import program
from whot import Shape

FOLDER = ROOT / "docs" / "images"
NAMES = ["Adaeze", "Tunde", "Chịọma", "Ɗanjuma", "Mama Nkechi", "Efe", "Adébáyọ̀"]
PHONE, LAPTOP = (360, 640, 2), (1280, 800, 1)
BY_DAYLIGHT = {"lounge"}


def stage():
    """Each picture's name, size, address and viewer."""
    from tests.browser import scenes
    from tests.support.results import regular, result
    from tests.support.tables import waiting_table

    def inviting(game):
        hand = game.round.hands[0]
        varied = len({card.shape for card in hand}) >= 5 and len(hand) in (6, 7)
        return scenes.my_turn(game) and varied and len(scenes.playable(game)) >= 2

    def asking_for_stars(view):
        move = scenes.plainly(view)
        return move._replace(need=Shape.STAR) if move.need else move

    people = [regular(name) for name in NAMES]
    for person in people:
        person.avatar = person.name
        person.save()
    for place, winner in enumerate(people[:4]):
        for _ in range(5 - place):
            result(winner, people[-1])
    phone = scenes.table_where(
        lambda game: game.round.need == "star" and inviting(game),
        people[0],
        choose=asking_for_stars,
    )
    laptop = scenes.table_where(
        lambda game: len(game.still_in) == 6 and game.round_number == 2 and inviting(game),
        *people[1:4],
        seats=6,
        rules="knockout",
    )
    waiting_table(*people[4:6], seats=4, public=True)
    return [
        ("table-phone", PHONE, phone.get_absolute_url(), people[0]),
        ("table-laptop", LAPTOP, laptop.get_absolute_url(), people[1]),
        ("lounge", (1280, 1080, 1), "/", people[-1]),
    ]


def take(browser, server, name, size, address, viewer):
    from tests.support.browser import sign_in

    width, height, scale = size
    page = browser.new_page(
        viewport={"width": width, "height": height},
        reduced_motion="reduce",
        color_scheme="light" if name in BY_DAYLIGHT else "dark",
    )
    page.add_init_script("localStorage['whot-table'] = JSON.stringify({ tips: false })")
    sign_in(page, server, viewer)
    page.goto(server.url + address, wait_until="networkidle")
    # Playwright itself writes only PNG and JPEG, which are several times the size.
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": scale}
    shot = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 80, "clip": clip}
    )
    path = FOLDER / f"{name}.webp"
    path.write_bytes(base64.b64decode(shot["data"]))
    print(path.relative_to(ROOT))
    page.close()


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.browser.scenes import FROZEN

    FOLDER.mkdir(exist_ok=True)
    call_command("migrate", verbosity=0)
    # Staged first, because each turn's clock starts afresh with the server.
    pictures = stage()
    server = Server(settings.WHOT_DATA_DIR, WHOT_HOUSE_PACE=FROZEN)
    with sync_playwright() as playwright, server:
        path = os.environ.get("CHROMIUM") or program("chromium", "chromium")
        browser = playwright.chromium.launch(executable_path=path)
        for picture in pictures:
            take(browser, server, *picture)


if __name__ == "__main__":
    main()
