from django.urls import path, re_path

from lounge.champions.boards import Span
from lounge.champions.views import BoardPage

board = BoardPage.as_view()

app_name = "champions"
urlpatterns = [
    path("champions/", board, name="today"),
    path("champions/week/", board, {"span": Span.WEEK}, name="week"),
    path("champions/all-time/", board, {"span": Span.ALL_TIME}, name="all_time"),
    re_path(r"^champions/(?P<written>[0-9]{4}-[0-9]{2}-[0-9]{2})/$", board, name="day"),
]
