from playwright.sync_api import expect

from lounge.tables.models import Player, Seat, Table
from tests.support.browser import assert_accessible, play_to_the_end, sign_in
from tests.support.rules import make_staff
from tests.support.tables import make_user, waiting_table
from whot import Game, Rules

LAPTOP = {"width": 1280, "height": 800}

# Each browser cuts the pack with noughts, so that the test can choose a short game.
CUT, CUT_WITH_NOUGHTS = "0" * 32, "crypto.getRandomValues = (bytes) => bytes"


def secret_for_a_short_game(rules):
    def is_short(secret):
        game = Game.deal(rules, 2, secret=secret, cuts=[CUT, CUT])
        for _ in range(5):
            plays = [move for move in game.view(game.turn).legal_moves if move.card]
            if len(plays) != 1:
                return False
            game = game.play(game.turn, plays[0])
            if game.over:
                return True
        return False

    return next(filter(is_short, (f"{number:064x}" for number in range(100_000))))


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_a_new_preset_in_admin_to_the_winner_on_the_wall(server, new_page):
    make_staff("Manager", password="keys to the lounge")
    staff, complaints = new_page(viewport=LAPTOP), []
    # The browser reports here anything that the content security policy blocks.
    staff.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    staff.goto(f"{server.url}/admin/")
    staff.locator("[name=username]").fill("Manager")
    staff.locator("[name=password]").fill("keys to the lounge")
    staff.get_by_role("button", name="Log in").click()

    staff.locator(".model-rulepreset .addlink").click()
    staff.wait_for_load_state()
    staff.get_by_label("Name").press_sequentially("Sharp Sharp")
    expect(staff.get_by_label("Slug")).to_have_value("sharp-sharp")
    staff.get_by_label("Cards each").select_option("4")
    staff.get_by_label("Nobody calls").check()
    staff.get_by_role("button", name="Save", exact=True).click()

    staff.locator(".model-table .addlink").click()
    staff.get_by_label("Name").fill("The Corner")
    staff.get_by_label("Preset").select_option(label="Sharp Sharp")
    staff.get_by_label("Seats").select_option("2")
    staff.get_by_label("Rules locked").check()
    staff.get_by_role("button", name="Save", exact=True).click()
    expect(staff.locator(".messagelist")).to_contain_text("The Corner")

    secret = secret_for_a_short_game(Rules(hand_size=3, last_card="off"))
    Table.objects.filter(name="The Corner").touch(next_secret=secret)
    players = {name: new_page() for name in ("Adébáyọ̀", "Chịọma")}
    for name, page in players.items():
        sign_in(page, server, make_user(name))
        page.add_init_script(CUT_WITH_NOUGHTS)
        page.goto(server.url)
        page.get_by_role("button", name="Sit at The Corner").click()
        expect(page.locator("#table-rules")).to_contain_text("Sharp Sharp")
    host = players["Adébáyọ̀"]
    expect(host.locator("#layout")).to_contain_text("Chịọma")
    expect(host.get_by_role("link", name="Change the rules")).to_have_count(0)

    # An edit reaches the people who are already waiting.
    staff.locator(".model-rulepreset th a").click()
    staff.locator("#result_list").get_by_role("link", name="Sharp Sharp", exact=True).click()
    staff.get_by_label("Cards each").select_option("3")
    staff.get_by_role("button", name="Save", exact=True).click()
    expect(host.locator("#rules-in-force")).to_contain_text("3 cards each")
    assert not complaints

    staff.goto(server.url)
    for page in players.values():
        expect(page.locator("[data-cut-wanted]")).to_have_count(0)
    assert [seat.cut for seat in Seat.objects.all()] == [CUT, CUT]
    host.get_by_role("button", name="Start the game").click()
    for page in players.values():
        expect(page.locator("#hand [data-card]")).to_have_count(3)
    play_to_the_end(*players.values())
    winner = Player.objects.get(won=True).name
    expect(staff.locator(f"#wall [data-player='{winner}']")).to_have_attribute("data-wins", "1")


def test_learning_and_setting_house_rules_on_a_phone_with_no_javascript(server, new_page):
    people = make_user(), make_user()
    table = waiting_table(*people)
    host, friend = new_page(java_script_enabled=False), new_page()
    sign_in(host, server, people[0])
    sign_in(friend, server, people[1])
    friend.goto(server.url + table.get_absolute_url())

    host.goto(f"{server.url}/rules/")
    puzzle = host.locator(".puzzle").first
    expect(puzzle.locator(".verdict:visible")).to_have_count(0)
    puzzle.locator("label [data-card^=triangle]").click()
    expect(puzzle.locator(".verdict:visible")).to_contain_text("Yes!")

    host.goto(server.url + table.get_absolute_url())
    host.get_by_role("link", name="Change the rules").click()
    host.get_by_role("button", name="Street").click()
    expect(host.get_by_label("Use two packs")).to_be_hidden()
    host.get_by_role("radio", name="5", exact=True).check()
    host.get_by_label("Use two packs").check()
    host.locator("summary", has_text="Special cards").click()
    host.get_by_role("combobox", name="Pick three").select_option("2")
    host.get_by_role("button", name="Use these rules").click()
    expect(host.get_by_role("alert")).to_contain_text("Pick three: 2 is already Pick two")
    host.get_by_role("combobox", name="Pick three").select_option("7")
    host.get_by_label("Save these rules as").fill("Sunday rice")
    host.get_by_label("Save these rules as").press("Enter")
    expect(friend.locator("#table-rules .terms b")).to_have_text("Street")
    expect(friend.locator("#table-rules li")).to_have_text(
        [
            "Packs: Two, with 5 or more players.",
            "Pick three: Play a 7 and the next player picks three cards.",
        ]
    )

    # Axe needs JavaScript, so the host borrows the other phone.
    sign_in(friend, server, people[0])
    friend.goto(f"{server.url}/t/{table.code}/rules/")
    friend.get_by_role("combobox", name="Pick three").select_option("2")
    friend.get_by_role("button", name="Use these rules").click()
    expect(friend.get_by_role("alert")).to_be_visible()
    friend.wait_for_load_state()
    friend.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert fits_the_screen(friend)
    assert_accessible(friend)
    friend.goto(f"{server.url}/rules/street/")
    assert fits_the_screen(friend)
    assert_accessible(friend)
