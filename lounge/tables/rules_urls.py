from django.urls import path

from lounge.tables.views import learning, rules

urlpatterns = [
    path("rules/", learning.learn, name="learn"),
    path("rules/<slug:slug>/", learning.learn, name="learn"),
    path("t/<str:code>/rules/", rules.change, name="rules"),
    path("t/<str:code>/rules/forget/<int:number>/", rules.forget, name="forget_rules"),
]
