"""Retakes the README's pictures: `python -m tests.pictures`.

Each is of the real site, on a throwaway database with staged players.
"""

import base64
import os

import django
from playwright.sync_api import sync_playwright

from tests.support.server import ROOT, Server
from tests.support.services import program

FOLDER = ROOT / "docs" / "images"
NAMES = ["Adaeze", "Tunde", "Chịọma", "Ɗanjuma", "Mama Nkechi", "Efe", "Adébáyọ̀"]
PHONE, LAPTOP = (360, 640, 2), (1280, 800, 1)


def stage():
    """Each picture's name, size, address and viewer."""
    from tests.browser import scenes
    from tests.support.hall import in_the_room
    from tests.support.results import regular, result
    from tests.support.tables import waiting_table

    def inviting(game):
        hand = game.round.hands[0]
        varied = len({card.shape for card in hand}) >= 5 and len(hand) in (6, 7)
        return scenes.my_turn(game) and varied and len(scenes.playable(game)) == 2

    people = [regular(name) for name in NAMES]
    for person in people:
        person.avatar = person.name
        person.save()
    for place, winner in enumerate(people[:4]):
        for _ in range(5 - place):
            result(winner, people[-1])
    phone = scenes.table_where(lambda game: inviting(game) and game.round.need, people[0])
    laptop = scenes.table_where(
        lambda game: inviting(game) and game.round.pick == 4 and game.round_number > 1,
        *people[1:4],
        seats=6,
        rules="knockout",
    )
    waiting_table(*people[4:6], seats=4, public=True)
    for name in ("Kelechi", "Bisi"):
        in_the_room(name, avatar=name)
    return [
        ("table-phone", PHONE, phone.get_absolute_url(), people[0]),
        ("table-laptop", LAPTOP, laptop.get_absolute_url(), people[1]),
        ("lounge", LAPTOP, "/", people[-1]),
    ]


def take(browser, server, name, size, address, viewer):
    from tests.support.browser import sign_in

    width, height, scale = size
    page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
    page.add_init_script("localStorage['whot-table'] = JSON.stringify({ tips: false })")
    sign_in(page, server, viewer)
    page.goto(server.url + address, wait_until="networkidle")
    # Playwright itself writes only PNG and JPEG, which are several times the size.
    clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": scale}
    shot = page.context.new_cdp_session(page).send(
        "Page.captureScreenshot", {"format": "webp", "quality": 88, "clip": clip}
    )
    path = FOLDER / f"{name}.webp"
    path.write_bytes(base64.b64decode(shot["data"]))
    print(path.relative_to(ROOT))
    page.close()


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings

    from tests.browser.scenes import FROZEN

    FOLDER.mkdir(exist_ok=True)
    with Server(settings.WHOT_DATA_DIR, WHOT_HOUSE_PACE=FROZEN) as server:
        pictures = stage()
        with sync_playwright() as playwright:
            path = os.environ.get("CHROMIUM") or program("chromium", "chromium")
            browser = playwright.chromium.launch(executable_path=path)
            for picture in pictures:
                take(browser, server, *picture)


if __name__ == "__main__":
    main()
