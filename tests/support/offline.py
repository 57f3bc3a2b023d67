"""Driving the pages for playing without data."""

CHOOSER = "/offline/play/"


def download(page):
    page.locator("#download").click()
    page.locator("#choice:visible, #trouble:visible").wait_for(timeout=90_000)
    assert page.locator("#choice").is_visible(), page.inner_text("main")


def deal(page, **choice):
    page.locator("#choice").wait_for()
    for name, value in choice.items():
        page.locator(f"#{name}").select_option(value)
    page.locator("#deal").click()


def wait_for_turn(page):
    page.locator(".scripted #prompt.mine").wait_for()


def hand(page):
    return page.eval_on_selector_all(
        "#hand [data-card]", "(all) => all.map((one) => one.dataset.card)"
    )
