from tests.budgets.measuring import every_language, on_one_socket, secrets, sit_down
from tests.support.proxy import Proxy

MOVE = 300

# Makes the first move on offer after each update, until the game is over.
PLAY_TO_THE_END = """() => new Promise((finish) => {
  const form = document.getElementById("table");
  const choices = ["[value=last-card]", "[data-card]", "[value^=whot]", "#market"];
  function act() {
    if (form.querySelector("[data-game-over]")) return finish();
    const offered = choices.map((choice) => form.querySelector(`[name=move]${choice}:enabled`));
    if (offered.some(Boolean)) form.requestSubmit(offered.find(Boolean));
  }
  form.addEventListener("table:frame", () => setTimeout(act));
  act();
})"""


@every_language
def test_a_move_at_a_four_seat_table(serve, phone):
    server = serve(WHOT_HOUSE_PACE=0.1)
    spent = made = 0
    with Proxy(server.port) as proxy, phone() as page:
        for secret in secrets():
            sit_down(page, server, proxy, secret)
            first = step(page)
            cost = on_one_socket(proxy, lambda: page.evaluate(PLAY_TO_THE_END))
            if cost is not None:
                spent, made = spent + cost, made + step(page) - first
            if made >= 200:
                break
    assert made >= 200, "The socket kept dropping"
    print(f"One move: {spent / made:.0f} bytes, over {made} moves.")
    assert spent / made <= MOVE


def step(page):
    return int(page.locator("#step").input_value())
