import gzip

import brotli
import pytest


@pytest.mark.parametrize(
    ("accepted", "sent"), [("gzip, deflate, br, zstd", "br"), ("br;q=0, gzip", "gzip"), ("", None)]
)
def test_a_page_is_sent_in_the_smallest_encoding_that_is_accepted(client, db, accepted, sent):
    page = client.get("/fair/", headers={"Accept-Encoding": accepted})
    assert page.headers.get("Content-Encoding") == sent
    assert int(page["Content-Length"]) == len(page.content)
    decode = {"br": brotli.decompress, "gzip": gzip.decompress, None: bytes}[sent]
    assert b"</html>" in decode(page.content)
    assert "Accept-Encoding" in page["Vary"]


def test_a_pages_size_varies_at_random(client):
    sizes = {
        len(client.get("/offline/", headers={"Accept-Encoding": "br"}).content) for _ in range(20)
    }
    assert len(sizes) > 5
