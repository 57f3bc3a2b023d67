"""Installing the site to the home screen."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
