from django.urls import path

from lounge.reviews import views

app_name = "reviews"
urlpatterns = [
    path("games/<slug:key>/review/", views.review, name="review"),
    path("fair/whot.pyz", views.download_verifier, name="verifier"),
]
