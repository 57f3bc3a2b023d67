"""The light and dark colours: choosing between them, and reading the table in the sun."""

import base64

import pytest
from playwright.sync_api import expect

from tests.browser import scenes
from tests.support.browser import SMALL_TEXT, sign_in

DAY, EVENING = "rgb(247, 240, 222)", "rgb(16, 20, 58)"
READ_IN_THE_SUN = ["#hand.mine [aria-disabled] b:first-child", "#prompt", ".seat .tag"]
# From the screen's own pixels: the commonest colour in a box, against the one farthest from it.
CONTRASTS = """async ([picture, selector]) => {
  const bytes = Uint8Array.from(atob(picture), (one) => one.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const linear = (byte) => (byte > 10 ? ((byte / 255 + 0.055) / 1.055) ** 2.4 : byte / 3294.6);
  const shown = [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  return shown.map((one) => {
    const words = document.createRange();
    words.selectNode(one.firstChild);
    const { x, y, width, height } = words.getBoundingClientRect();
    const box = [x, y + height / 4, width, height / 2].map((side) => side * devicePixelRatio);
    const { data } = pen.getImageData(...box), counts = new Map();
    for (let at = 0; at < data.length; at += 4) {
      const [red, green, blue] = [...data.slice(at, at + 3)].map(linear);
      const light = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
      counts.set(light, (counts.get(light) ?? 0) + 1);
    }
    const [[common]] = [...counts].sort((a, b) => b[1] - a[1]);
    const ratios = [...counts.keys()].map((light) => Math.max(light / common, common / light));
    return [Math.max(...ratios), one.textContent.trim()];
  });
}"""


def assert_page_is(page, colour):
    expect(page.locator("body")).to_have_css("background-color", colour)


def tap(page, name):
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("scripts", [True, False])
def test_one_tap_overrides_the_phone_and_is_kept(serve, new_page, scripts):
    server = serve(WHOT_HOUSE_PACE=scenes.FROZEN)
    page = new_page(color_scheme="dark", java_script_enabled=scripts)
    table, ada = scenes.first_turn()
    sign_in(page, server, ada)
    page.goto(address := server.url + table.get_absolute_url())
    assert_page_is(page, EVENING)
    tap(page, "Switch to daylight")
    assert_page_is(page, DAY)
    assert page.url == address

    # It is in the page as it arrives, so there is no moment of the other colours.
    assert 'data-colours="light"' in page.goto(f"{server.url}/rules/").text()
    tap(page, "Switch to evening")
    page.emulate_media(color_scheme="light")
    assert_page_is(page, EVENING)
    tap(page, "Follow my phone")
    assert_page_is(page, DAY)
    expect(page.get_by_role("button", name="Follow my phone")).to_have_count(0)


def test_a_page_that_is_kept_on_the_phone_has_the_choice_by_its_first_frame(server, new_page):
    page = new_page(color_scheme="light")
    page.goto(f"{server.url}/colours/?to=dark")
    page.add_init_script(
        "requestAnimationFrame(() => (window.first = document.documentElement.dataset.colours))"
    )
    assert "data-colours" not in page.goto(f"{server.url}/offline/play/").text()
    page.wait_for_function("'first' in window")
    assert page.evaluate("window.first") == "dark"


def test_dimmed_cards_the_prompt_and_tags_have_a_contrast_of_seven(serve, new_page):
    server = serve(WHOT_HOUSE_PACE=scenes.FROZEN)
    page = new_page(reduced_motion="reduce", device_scale_factor=2)
    found = {selector: [] for selector in READ_IN_THE_SUN}
    for scene in (scenes.shape_needed, scenes.hand_of_twenty, scenes.away):
        table, viewer = scene()
        sign_in(page, server, viewer)
        scenes.visit(page, server, table)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            picture = base64.b64encode(page.screenshot()).decode()
            for selector, ratios in found.items():
                measured = page.evaluate(CONTRASTS, [picture, selector])
                ratios += [(*one, scheme) for one in measured]
    assert [min(ratios) for ratios in found.values() if min(ratios)[0] < 7] == []

    page.evaluate("document.querySelector('#prompt').style.fontSize = '11.5px'")
    assert len(page.evaluate(SMALL_TEXT)) == 1


def test_more_contrast_and_forced_colours(serve, new_page):
    def style(selector, name, part=None):
        read = "(one, [name, part]) => getComputedStyle(one, part)[name]"
        return page.locator(selector).first.evaluate(read, [name, part])

    server, page = serve(WHOT_HOUSE_PACE=scenes.FROZEN), new_page(contrast="more")
    table, ada = scenes.shape_needed()
    sign_in(page, server, ada)
    scenes.visit(page, server, table)
    assert style("#latest", "color") == style("body", "color")
    assert "url(" not in style(".felt", "backgroundImage", "::before")

    page.emulate_media(forced_colors="active")
    ink = style("body", "color")
    assert style("#demand .shape", "backgroundColor") == ink
    assert style(".tool", "backgroundColor", "::before") == ink
    assert style("#prompt", "outlineStyle") == "solid"
    assert style("#hand [name=move] .card", "boxShadow") != "none"
