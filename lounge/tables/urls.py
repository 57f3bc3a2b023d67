from django.urls import include, path
from django.views.generic import TemplateView

from lounge.tables.views import finished, opening, play, seats

app_name = "tables"
urlpatterns = [
    path("play/", opening.play_now, name="play"),
    path("tables/", opening.open_table, name="open"),
    path("t/<str:code>/", play.page, name="table"),
    path("t/<str:code>/move/", play.move, name="move"),
    path("t/<str:code>/back/", play.come_back, name="back"),
    path("t/<str:code>/say/", play.say, name="say"),
    path("t/<str:code>/hint/", play.hint, name="hint"),
    path("t/<str:code>/moves/", play.recent_moves, name="moves"),
    path("t/<str:code>/sit/", seats.sit, name="sit"),
    path("t/<str:code>/again/", seats.again, name="again"),
    path("t/<str:code>/start/", seats.start, name="start"),
    path("t/<str:code>/cut/", seats.cut, name="cut"),
    path("t/<str:code>/remove/<int:number>/", seats.remove, name="remove"),
    path("t/<str:code>/leave/", seats.leave, name="leave"),
    path("games/<slug:key>/", finished.replay, name="replay"),
    path("games/<slug:key>/record.json", finished.record, name="record"),
    path("fair/", TemplateView.as_view(template_name="tables/fair.html"), name="fair"),
    path("", include("lounge.tables.rules_urls")),
    path("", include("lounge.tables.sharing_urls")),
]
