from tests.faults.callers import visitor


def test_talk_reaches_a_page_that_polls_another_process(site):
    ada, bayo = site.arrange("people", 2)
    speaker, listener = visitor(site, ada, 0), visitor(site, bayo, 1)
    code = speaker.open()
    speaker.post(f"/t/{code}/say/", phrase="abeg")
    answer = listener.get(f"/t/{code}/", headers={"HX-Request": "true"})
    assert f"<b>{ada['name']}</b> Abeg!" in answer.text
