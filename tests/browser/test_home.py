import re

from playwright.sync_api import expect

from lounge.home import coins, door
from lounge.home.models import Furniture
from lounge.tables.models import Player, Table
from tests.support.browser import assert_accessible, play_to_the_end, sign_in
from tests.support.homes import furnished
from tests.support.tables import make_user

QUICK = {"hand_size": 3, "last_card": "off", "empty_market": "tender", "turn_seconds": None}

# The worst contrast of each colour of text against any pixel of a cloth, veiled as in play.
WORST_CONTRAST = """async (slug) => {
  const style = getComputedStyle(document.querySelector(`.look-${slug} .cloth`));
  const weave = new Image();
  weave.src = style.backgroundImage.match(/url\\("(.*?)"\\)/)[1];
  await weave.decode();
  const pen = new OffscreenCanvas(weave.width, weave.height).getContext("2d");
  const paint = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, weave.width, weave.height);
  };
  const luminances = () => {
    const { data } = pen.getImageData(0, 0, weave.width, weave.height);
    const light = (at) => ((data[at] / 255 + 0.055) / 1.055) ** 2.4;
    const found = new Set();
    for (let at = 0; at < data.length; at += 4)
      found.add(0.2126 * light(at) + 0.7152 * light(at + 1) + 0.0722 * light(at + 2) + 0.05);
    return [...found];
  };
  pen.drawImage(weave, 0, 0);
  paint(style.getPropertyValue("--veil"));
  const cloth = luminances();
  paint(style.getPropertyValue("--cloth-centre"));  // the lamp, at its brightest
  cloth.push(...luminances());
  return Math.min(...["--text-main", "--text-quiet", "--action-ink"].flatMap((text) => {
    paint(style.getPropertyValue(text));
    const [ink] = luminances();
    return cloth.map((spot) => Math.max(ink / spot, spot / ink));
  }));
}"""


def tap(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def assert_well_made(page):
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_signing_up_to_the_score_on_the_wall(server, new_page):
    ada, guest = new_page(reduced_motion="reduce"), new_page(reduced_motion="reduce")
    ada.goto(f"{server.url}/home/")
    assert_well_made(ada)
    tap(ada, "Sign up and move in")
    ada.fill("[name=username]", "Ada")
    for field in ada.locator("[type=password]").all():
        field.fill("jollof on sunday")
    ada.keyboard.press("Enter")
    tap(ada, "I have kept it")

    tap(ada, "Choose a table in the shop")
    tap(ada, "Buy Raffia")
    expect(ada.locator("#layout.look-raffia #invitation .go")).to_be_visible()
    ada.goto(f"{server.url}/shop/")
    expect(ada.locator("[data-coins]")).to_have_attribute("data-coins", "0")
    assert_well_made(ada)
    tap(ada, "In your room")
    expect(ada.locator("#floor .look-raffia")).to_be_visible()
    tap(ada, "Knock first")
    expect(ada.locator("#door-knock")).to_have_attribute("aria-pressed", "true")

    guest.goto(ada.inner_text("[data-link]"))
    assert_well_made(guest)
    guest.get_by_label("What shall we call you?").fill("Bola")
    tap(guest, "Knock")
    expect(ada.locator("#knocks")).to_contain_text("Bola (guest) is knocking")
    assert_well_made(ada)
    tap(ada, "Let in")
    expect(guest.locator("#floor .avatar")).to_have_count(2)
    expect(ada.locator("#floor .avatar")).to_have_count(2)

    room = ada.url
    Table.objects.filter(owner__username="Ada").touch(size=2, house_rules=QUICK)
    tap(ada, "Go to the table")
    tap(guest, "Sit at the table")
    expect(ada.locator("#seats")).to_contain_text("Bola")
    tap(ada, "Start the game")
    expect(guest.locator("#layout.look-raffia #hand")).to_be_visible()
    play_to_the_end(ada, guest)
    expect(ada.locator("#result")).to_contain_text(re.compile(r"\+\d+ coins"))

    won = Player.objects.get(user__username="Ada").won
    ada.goto(room)
    expect(ada.locator("#wall [data-player=Ada]")).to_have_attribute("data-wins", str(int(won)))
    expect(ada.locator("#wall")).to_contain_text("1 game played here")
    assert_well_made(ada)


def test_visiting_with_and_without_javascript_and_reading_every_cloth(server, new_page):
    owner = make_user("Ada")
    flat = furnished(owner)
    link = server.url + flat.get_absolute_url()
    ada, walker, plain = new_page(), new_page(), new_page(java_script_enabled=False)
    sign_in(ada, server, owner)
    ada.goto(link)
    walker.goto(link, wait_until="commit")
    expect(ada.locator("#floor .avatar")).to_have_count(2)
    tap(ada, "Show out")
    expect(walker.get_by_text("Ada has shown you out")).to_be_visible()

    door.set_door(flat, "knock")
    plain.goto(link)
    tap(plain, "Knock")
    tap(ada, "Let in")
    expect(plain.locator("#floor")).to_be_visible()
    expect(ada.locator("#floor .avatar")).to_have_count(2)

    for prize in Furniture.objects.filter(is_prize=True):
        coins.award(owner.pk, prize.slug, 0, prize)
    ada.goto(f"{server.url}/shop/")
    slugs = Furniture.objects.values_list("slug", flat=True)
    for scheme in ("light", "dark"):
        ada.emulate_media(color_scheme=scheme)
        contrast = {slug: ada.evaluate(WORST_CONTRAST, slug) for slug in slugs}
        assert min(contrast.values()) >= 4.5, (scheme, contrast)
