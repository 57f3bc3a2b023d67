from django.urls import path

from lounge.solo.daily import views as daily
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
]
