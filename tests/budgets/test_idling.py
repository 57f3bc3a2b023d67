import pytest

from tests.budgets.measuring import on_one_socket, secrets, sit_down
from tests.support.proxy import Proxy

IDLE_MINUTE = 2_000


# It takes a minute, so only in the language that is longest.
@pytest.mark.parametrize("language", ["fr"])
def test_an_idle_minute_at_a_table(serve, phone):
    """From the start of the player's turn, with their timeout and the moves that follow it."""
    server = serve(WHOT_HOUSE_PACE=1)
    with Proxy(server.port) as proxy, phone() as page:
        for secret in secrets()[:3]:
            sit_down(page, server, proxy, secret)
            page.wait_for_selector("#market:enabled")
            cost = on_one_socket(proxy, lambda: page.wait_for_timeout(60_000))
            if cost is not None:
                break
    assert cost is not None, "The socket kept dropping"
    print(f"An idle minute: {cost:,} bytes.")
    assert cost <= IDLE_MINUTE
