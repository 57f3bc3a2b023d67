from django.urls import path

from lounge.offline import views

app_name = "offline_play"
urlpatterns = [
    path("offline/play/", views.play, name="play"),
    path("offline/play/table/", views.table, name="table"),
    path("offline/download/", views.listing, name="listing"),
    path("offline/download/<str:name>", views.file, name="file"),
    path("offline/worker/<str:name>", views.worker, name="worker"),
]
