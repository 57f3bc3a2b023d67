from django.urls import path
from django.views.generic import TemplateView

from lounge.tables.views import (
    blank,
    finished,
    learning,
    opening,
    pace,
    play,
    rules,
    seats,
    sharing,
)

app_name = "tables"
urlpatterns = [
    path("play/", opening.play_now, name="play"),
    path("tables/", opening.open_table, name="open"),
    path("tables/blank/", blank.page, name="blank"),
    path("promise/", opening.new_shuffle, name="new_shuffle"),
    path("t/<str:code>/", play.page, name="table"),
    path("t/<str:code>/move/", play.move, name="move"),
    path("t/<str:code>/back/", play.come_back, name="back"),
    path("t/<str:code>/speed/", pace.speed, name="speed"),
    path("t/<str:code>/pause/", pace.pause, name="pause"),
    path("t/<str:code>/resume/", pace.resume, name="resume"),
    path("t/<str:code>/say/", play.say, name="say"),
    path("t/<str:code>/words/", play.choose_words, name="words"),
    path("t/<str:code>/hint/", play.hint, name="hint"),
    path("t/<str:code>/moves/", play.recent_moves, name="moves"),
    path("t/<str:code>/players/", play.players, name="players"),
    path("t/<str:code>/share/", sharing.menu_part, name="share"),
    path("t/<str:code>/sit/", seats.sit, name="sit"),
    path("t/<str:code>/again/", seats.again, name="again"),
    path("t/<str:code>/start/", seats.start, name="start"),
    path("t/<str:code>/cut/", seats.cut, name="cut"),
    path("t/<str:code>/remove/<int:number>/", seats.remove, name="remove"),
    path("t/<str:code>/let-back/", seats.let_back, name="let_back"),
    path("t/<str:code>/leave/", seats.leave, name="leave"),
    path("t/<str:code>/rules/", rules.change, name="rules"),
    path("t/<str:code>/rules/forget/<int:number>/", rules.forget, name="forget_rules"),
    path("games/<slug:key>/", finished.replay, name="replay"),
    path("games/<slug:key>/record.json", finished.record, name="record"),
    path("fair/", TemplateView.as_view(template_name="tables/fair.html"), name="fair"),
    path("rules/", learning.learn, name="learn"),
    path("rules/<slug:slug>/", learning.learn, name="learn"),
    path("qr/<path:path>", sharing.qr_code, name="qr"),
]
