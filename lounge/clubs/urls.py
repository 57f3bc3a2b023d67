from datetime import date

from django.urls import path, register_converter
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from lounge.clubs.views import coming, nights, organising, playing, reading


class MonthConverter:
    regex = r"2[0-9]{3}-[0-9]{2}"

    def to_python(self, written: str) -> date:
        return date.fromisoformat(f"{written}-01")

    def to_url(self, month: date | str) -> str:
        return str(month)[:7]


register_converter(MonthConverter, "month")

app_name = "clubs"
urlpatterns = [
    path("clubs/", coming.clubs, name="clubs"),
    path(
        "clubs/private/", TemplateView.as_view(template_name="clubs/private.html"), name="private"
    ),
    path("clubs/offers/<int:number>/", playing.take_offer, name="take_offer"),
    path("clubs/calendar/<slug:key>.ics", nights.calendar, name="calendar"),
    path("n/<str:code>/club/", coming.from_night, name="from_night"),
    path("c/<str:code>/", never_cache(reading.ClubPage.as_view()), name="club"),
    path("c/<str:code>/join/", coming.join, name="join"),
    path("c/<str:code>/leave/", coming.leave, name="leave"),
    path("c/<str:code>/play/", playing.play, name="play"),
    path("c/<str:code>/call/", playing.play, {"calls": True}, name="call"),
    path("c/<str:code>/<month:month>/", reading.month_page, name="month"),
    path("c/<str:code>/<month:month>/table.csv", reading.spreadsheet, name="spreadsheet"),
    path("c/<str:code>/<month:month>/games/", reading.games, name="games"),
    path("c/<str:code>/people/", reading.everyone, name="people"),
    path("c/<str:code>/people/<int:number>/", reading.person, name="person"),
    path("c/<str:code>/people/<int:number>/let-in/", organising.let_in, name="let_in"),
    path("c/<str:code>/people/<int:number>/remove/", organising.remove, name="remove"),
    path("c/<str:code>/people/<int:number>/unbar/", organising.unbar, name="unbar"),
    path("c/<str:code>/people/<int:number>/role/", organising.give_role, name="role"),
    path("c/<str:code>/games/<int:number>/strike/", organising.strike, name="strike"),
    path("c/<str:code>/games/<int:number>/put-back/", organising.put_back, name="put_back"),
    path("c/<str:code>/settings/", organising.settings, name="settings"),
    path("c/<str:code>/link/", organising.change_link, name="link"),
    path("c/<str:code>/nights/", nights.plan, name="nights"),
    path("c/<str:code>/nights/<int:number>/", nights.move, name="move"),
    path("c/<str:code>/nights/<int:number>/call-off/", nights.call_off, name="call_off"),
    path("c/<str:code>/nights/<int:number>/put-back/", nights.put_back, name="back_on"),
]
