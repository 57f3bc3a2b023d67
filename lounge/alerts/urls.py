from django.urls import path

from lounge.alerts import views

app_name = "alerts"
urlpatterns = [
    path("alerts/", views.choose, name="choose"),
    path("alerts/on/", views.subscribe, name="subscribe"),
]
