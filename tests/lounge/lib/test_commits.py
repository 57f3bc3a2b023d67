from operator import truediv

from django.db import transaction

from lounge.lib.commits import after_commit


def test_work_that_fails_is_logged_and_the_rest_is_done(lounge_db, caplog):
    done = []
    with transaction.atomic():
        after_commit(truediv, 1, 0)
        after_commit(done.append, "later")
        assert not done
    assert done == ["later"]
    assert "division by zero" in caplog.text
