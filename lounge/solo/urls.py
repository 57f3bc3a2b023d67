from django.urls import path, re_path

from lounge.solo.daily import views as daily
from lounge.solo.deals import views as deals
from lounge.solo.ladder import views as ladder
from lounge.solo.lesson import views as lesson

app_name = "solo"
urlpatterns = [
    path("learn/", lesson.page, name="lesson"),
    path("learn/no-thanks/", lesson.decline, name="decline_lesson"),
    path("ladder/", ladder.trip, name="ladder"),
    path("ladder/cloth/", ladder.choose_cloth, name="cloth"),
    path("ladder/<slug:slug>/", ladder.stop, name="stop"),
    path("daily/", daily.page, name="daily"),
    re_path(r"^daily/(?P<written>[0-9]{4}-[0-9]{2}-[0-9]{2})/$", daily.one_day, name="day"),
    path("deals/", deals.new, name="deals"),
    path("d/<str:code>/", deals.page, name="deal"),
    path("d/<str:code>/play/", deals.play, name="play_deal"),
    path("d/<str:code>/back/", deals.send_back, name="send_back"),
    path("d/<str:code>/no-thanks/", deals.decline, name="decline_deal"),
    path("d/<str:code>/compare/", deals.compare, name="compare"),
]
