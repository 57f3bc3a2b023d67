from django.urls import path, re_path

from lounge.champions import views

app_name = "champions"
urlpatterns = [
    path("champions/", views.today, name="today"),
    path("champions/week/", views.week, name="week"),
    path("champions/all-time/", views.all_time, name="all_time"),
    re_path(r"^champions/(?P<written>[0-9]{4}-[0-9]{2}-[0-9]{2})/$", views.day, name="day"),
]
