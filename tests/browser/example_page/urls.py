from django.urls import include, path

from accounts.models import User
from lounge.realtime.pages import LivePage
from lounge.realtime.regions import Screen
from lounge.realtime.templates import render


class MembersPage(LivePage):
    template = "example/page.html"
    topic = "members"
    read_seconds = poll_seconds = 1

    def screens(self, user_ids):
        count = render("example/count.html", {"count": User.objects.count()})
        return dict.fromkeys(user_ids, Screen({"count": count}))


urlpatterns = [path("members/", MembersPage.as_view()), path("", include("lounge.config.urls"))]
