from tests.support.nights import end, make_night, people, play_round, started_night

OVERFLOW = "document.body.scrollWidth - document.body.clientWidth"


def test_the_wall_fits_the_width_of_a_phone(server, new_page):
    wall = new_page(viewport={"width": 320, "height": 640})
    for night in (
        make_night(*people(3), name="The longest night of Whot that Surulere has ever seen"),
        started_night(*people(4)),
        end(play_round(started_night(*people(4)))),
    ):
        wall.goto(f"{server.url}{night.get_absolute_url()}wall/")
        assert wall.evaluate(OVERFLOW) == 0
