from django.urls import path

from lounge.hall import views

app_name = "hall"
urlpatterns = [path("", views.lounge, name="lounge")]
