from xml.etree import ElementTree

from hypothesis import example, given
from hypothesis import strategies as st

from accounts import avatars
from lounge.tables.models import HousePlayer
from tests.support.members import client_of
from tests.support.tables import make_user

looks = st.builds(avatars.Look, *map(st.sampled_from, avatars.PARTS.values()))


@given(st.text() | looks.map(lambda look: look.code))
@example("")
@example("=9999999")
@example('"><script>')
def test_any_text_draws_a_small_face_with_no_ids(code):
    drawn = avatars.draw(code)
    assert len(drawn) < 900
    for element in ElementTree.fromstring(drawn).iter():
        assert element.tag in ("svg", "path", "circle", "ellipse")
        assert not {"id", "style"} & set(element.attrib)


@given(looks)
def test_a_code_gives_back_its_look(look):
    assert avatars.look_of(look.code) == look


def test_stored_codes_keep_their_meaning():
    look = avatars.Look("Gele", "Chestnut", "Open", "Lipstick", "Beads", "Purple", "Peach")
    assert avatars.look_of("=4203445") == look


def test_each_house_player_has_a_face_of_their_own(db):
    faces = {avatars.look_of(player.avatar) for player in HousePlayer.objects.all()}
    assert faces == set(avatars.HOUSE_PLAYERS.values())
    assert len(faces) == 7


def test_a_face_is_tried_on_by_get_and_saved_only_by_a_whole_post(db):
    user = make_user(is_guest=True)
    client, before, look = client_of(user), user.avatar, avatars.HOUSE_PLAYERS["Baba Ludo"]
    assert client.get("/accounts/face/", look._asdict()).context["look"] == look
    refused = client.post("/accounts/face/", {**look._asdict(), "head": "Crown"})
    assert "Choose one from each row" in refused.text
    user.refresh_from_db()
    assert user.avatar == before

    client.post("/accounts/face/", look._asdict())
    user.refresh_from_db()
    assert user.avatar == look.code
