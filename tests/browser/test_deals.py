from playwright.sync_api import expect

from lounge.solo.deals import sending
from lounge.tables.models import Table
from tests.browser.scenes import FROZEN
from tests.browser.test_solo import assert_well_made
from tests.support.browser import sign_in
from tests.support.solo import lose, win
from tests.support.tables import make_user

NARROW = {"width": 320, "height": 568}


def test_a_deal_is_sent_beaten_compared_and_sent_back(serve, new_page):
    server, ada = serve(WHOT_HOUSE_PACE=FROZEN), make_user("Adébáyọ̀ Oluwaseun")
    sign_in(hers := new_page(viewport=NARROW), server, ada)
    hers.goto(server.url)
    hers.get_by_role("link", name="Beat my deal").click()
    assert_well_made(hers)
    hers.get_by_role("button", name="Deal my cards").click()
    expect(hers.locator("#hand [data-card]").first).to_be_visible()
    deal = lose(Table.objects.get(kind="sent-deal")).attempt.deal
    hers.locator("a[data-deal]").click()
    expect(hers.get_by_role("link", name="Share on WhatsApp")).to_be_visible()
    assert_well_made(hers)
    lose(sending.play(make_user("Chike"), deal).table)

    his = new_page(viewport=NARROW, java_script_enabled=False)
    his.goto(hers.url)
    his.get_by_role("button", name="Deal my cards").click()
    expect(his.locator("#hand [data-card]").first).to_be_visible()
    win(Table.objects.latest("pk"))
    his.goto(hers.url)
    expect(his.locator("[data-player]").first).to_have_attribute("data-place", "1")
    his.get_by_role("button", name="a new deal").click()
    expect(his.locator("#hand [data-card]").first).to_be_visible()
    back = win(Table.objects.latest("pk")).attempt.deal

    hers.goto(server.url)
    expect(hers.locator("#unread")).to_contain_text("has sent you a deal to beat")
    hers.goto(server.url + deal.get_absolute_url())
    hers.get_by_role("link", name="Compare").first.click()
    expect(hers.locator(".sides li").first).to_be_visible()
    ada.notices.all().delete()
    for address in (hers.url, server.url + deal.get_absolute_url(), f"{server.url}/d/{back.code}/"):
        hers.goto(address)
        assert_well_made(hers)
