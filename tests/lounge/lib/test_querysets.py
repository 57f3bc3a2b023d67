from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from lounge.lib.querysets import Ago, compiled_once, counted
from tests.support.tables import make_user

pytestmark = pytest.mark.django_db


def names(users):
    return users.order_by("pk").values_list("username", flat=True)


def test_it_is_built_once_and_read_afresh_with_each_calls_values():
    built = []

    @compiled_once
    def named(name):
        built.append(name)
        return User.objects.filter(username=name)

    ada = make_user("Ada")
    assert (named("Ada"), named("Bayo"), named("' OR 1=1 -- %s")) == ([ada], [], [])
    bayo = make_user("Bayo")
    assert named("Bayo") == [bayo]
    assert named("Ada")[0] is not named("Ada")[0]
    assert (named.first("Ada"), named.first("Chi")) == (ada, None)
    assert len(built) == 1


def test_a_collection_may_be_of_any_length():
    ids = [make_user(name).pk for name in ("Ada", "Bayo", "Chi")]
    among = compiled_once(lambda ids: names(User.objects.filter(pk__in=ids)))
    but = compiled_once(lambda ids: names(User.objects.exclude(pk__in=ids)))
    assert [among(ids[:count]) for count in (1, 0, 2)] == [["Ada"], [], ["Ada", "Bayo"]]
    assert [but(set(ids[:count])) for count in (2, 0)] == [["Chi"], ["Ada", "Bayo", "Chi"]]


def test_none_and_keywords_reach_the_function_as_they_are():
    make_user("Ada", last_login=(now := timezone.now()))
    make_user("Bayo"), make_user("Chi")
    seen = compiled_once(lambda at, *, most: names(User.objects.filter(last_login=at))[:most])
    assert seen(now, most=2) == ["Ada"]
    assert (seen(None, most=2), seen(None, most=1)) == (["Bayo", "Chi"], ["Bayo"])


def test_it_tells_the_time_when_it_is_read(monkeypatch):
    make_user()
    new = compiled_once(lambda: counted(User.objects.filter(date_joined__gt=Ago(timedelta(1)))))
    assert new() == [1]
    later = timezone.now() + timedelta(2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert new() == [0]


def test_a_percent_sign_in_the_sql_and_a_number_too_large_to_store_do_no_harm():
    ada = make_user("Ada")
    whole = compiled_once(lambda pk: User.objects.alias(rest=F("pk") % 1).filter(rest=0, pk=pk))
    assert (whole(ada.pk), whole(10**30)) == ([ada], [])


def test_each_thread_reads_through_its_own_connection():
    count = compiled_once(lambda pk: counted(User.objects.filter(pk=pk)))

    def elsewhere():
        used = []
        with connection.execute_wrapper(lambda run, *sql: used.append(1) or run(*sql)):
            count(0)
        connection.close()
        return used

    count(0)
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(elsewhere).result() == [1]
