from playwright.sync_api import expect

from tests.support.browser import sign_in
from tests.support.tables import append, dealt_table, make_user, secret_where, state_of
from whot import house


def is_short_with_a_whot_for_seat_0(game):
    played = []
    while not game.over and len(played) < 16:
        played.append((game.turn, house.choose(game.view(game.turn))))
        game = game.play(*played[-1])
    asks = any(move.need and seat == 0 for seat, move in played)
    return game.over and played[0][0] == 1 and asks


def test_a_whole_game_by_forms_alone(server, new_page):
    people = make_user("Ada"), make_user("Bola")
    table = dealt_table(*people, secret=secret_where(is_short_with_a_whot_for_seat_0))
    page = new_page(java_script_enabled=False)
    sign_in(page, server, people[0])
    page.goto(server.url + table.get_absolute_url())
    assert "Bola" in page.inner_text("#prompt")
    has_refreshed = False

    while not (game := state_of(table).game).over:
        move = house.choose(game.view(game.turn))
        if game.turn == 1:
            append(table, (1, move))
            continue
        step = page.locator("#step")
        if has_refreshed:
            page.goto(
                page.url
            )  # Only to save waiting, once the page has shown it does this itself.
        expect(step).to_have_value(str(state_of(table).step))
        has_refreshed = True
        if move.need:
            page.locator("#hand [data-card=whot]").first.click()
        with page.expect_navigation():
            page.locator(f'button[name=move][value="{move}"]').first.click()

    page.goto(page.url)
    expect(page.locator("[data-game-over]")).to_be_visible()


def test_the_refresh_outlives_talk_keeps_a_sheet_open_and_shows_the_clock(server, new_page):
    ada, secret = make_user("Ada"), secret_where(lambda game: game.turn == 1)
    table = dealt_table(ada, make_user("Bola"), secret=secret, house_rules={"turn_seconds": 300})
    page = new_page(java_script_enabled=False)
    sign_in(page, server, ada)
    page.goto(server.url + table.get_absolute_url())
    page.get_by_role("button", name="Talk").click()
    expect(page.locator("#talk-sheet")).to_be_visible()
    expect(page.locator("meta[http-equiv=refresh]")).to_have_attribute("content", "20")
    page.reload()
    page.get_by_role("button", name="Abeg!").click()
    expect(page.locator("#talk")).to_have_text("Ada Abeg!")
    expect(page.locator("#talk-sheet")).to_be_hidden()

    append(table, (1, "market"))
    expect(page.locator("#market")).to_be_enabled()
    expect(page.locator(".countdown")).to_be_visible()
    assert 270 < int(page.get_attribute(".countdown", "aria-label")) <= 300
