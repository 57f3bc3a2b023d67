from django.urls import path
from django.views.decorators.cache import never_cache

from lounge.nights.views import attending, files, organising, watching

app_name = "nights"
urlpatterns = [
    path("nights/", organising.nights, name="nights"),
    path("n/<str:code>/", never_cache(watching.NightPage.as_view()), name="night"),
    path("n/<str:code>/wall/", never_cache(watching.WallPage.as_view()), name="wall"),
    path("n/<str:code>/join/", attending.join, name="join"),
    path("n/<str:code>/leave/", attending.leave, name="leave"),
    path("n/<str:code>/night.ics", files.calendar, name="calendar"),
    path("n/<str:code>/standings.csv", files.spreadsheet, name="spreadsheet"),
    path("n/<str:code>/manage/", organising.manage, name="manage"),
    path("n/<str:code>/start/", organising.start, name="start"),
    path("n/<str:code>/pause/", organising.set_paused, {"paused": True}, name="pause"),
    path("n/<str:code>/resume/", organising.set_paused, {"paused": False}, name="resume"),
    path("n/<str:code>/end/", organising.end_early, name="end"),
    path("n/<str:code>/cancel/", organising.cancel, name="cancel"),
    path("n/<str:code>/again/", organising.run_again, name="again"),
    path("n/<str:code>/remove/<int:number>/", organising.remove, name="remove"),
    path("n/<str:code>/let-back/<int:number>/", organising.let_back, name="let_back"),
]
