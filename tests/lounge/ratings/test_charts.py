import re
from datetime import date

import pytest
from django.template import Context, Template


def chart(points, options=""):
    tag = f"{{% load charts %}}{{% line_chart points 'Score' {options} %}}"
    return Template(tag).render(Context({"points": points}))


def line_of(html):
    return re.search(r'<polyline\s+points="([^"]*)"', html)[1]


def ticks_of(html):
    return re.findall(r'<text x="-6"[^>]*>([^<]*)', html)


def test_a_chart_draws_its_values_between_round_numbers_and_says_what_it_shows():
    html = chart([(date(2020, 3, 1), 1500), ("<b>", 1450), ("<i>", 1690)])
    assert ticks_of(html) == ["1450", "1500", "1550", "1600", "1650", "1700"]
    assert line_of(html) == "0,800 500,1000 1000,40"
    assert "Score: from 1500 (1 Mar 2020) to 1690 (&lt;i&gt;). Lowest 1450, highest 1690." in html


def test_the_axis_takes_in_the_bounds_that_are_given():
    html = chart([("a", 40), ("b", 62.5)], "low=0 high=100")
    assert ticks_of(html) == ["0", "20", "40", "60", "80", "100"]
    assert line_of(html) == "0,600 1000,375"


@pytest.mark.parametrize("values", [[0], [0, 0], [7]])
def test_one_value_is_a_level_line(values):
    assert line_of(chart([("a", value) for value in values])) == "0,1000 1000,1000"


def test_no_values_is_no_chart():
    assert not chart([]).strip()
