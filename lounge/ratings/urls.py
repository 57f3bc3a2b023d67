from django.urls import path

from lounge.ratings import views

app_name = "ratings"
urlpatterns = [path("ratings/", views.ratings_list, name="list")]
