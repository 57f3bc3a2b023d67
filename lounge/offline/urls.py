from django.urls import URLPattern

app_name = "offline_play"
urlpatterns: list[URLPattern] = []
