from django.urls import path

from lounge.profiles import views

app_name = "profiles"
urlpatterns = [
    path("players/<int:pk>/", views.profile, name="profile"),
    path("accounts/download/", views.download, name="download"),
    path("accounts/delete/", views.delete, name="delete"),
]
