from django.urls import path

from lounge.desk.views import branding, champions, founding, pages, reporting

app_name = "desk"
urlpatterns = [
    path("about/", pages.about, name="about"),
    path("privacy/", pages.privacy, name="privacy"),
    path("dismiss/", pages.dismiss, name="dismiss"),
    path("players/<int:pk>/report/", reporting.report, name="report"),
    path("n/<str:code>/report/", reporting.report_night, name="report_night"),
    path("c/<str:code>/report/", reporting.report_club, name="report_club"),
    path("admin/desk/farming/", champions.suspects, name="farming"),
    path("admin/desk/champions/", champions.spreadsheet, name="champions"),
    path("admin/desk/brand/", branding.change, name="brand"),
    path("admin/first/<slug:token>/", founding.sign_up, name="first_staff"),
]
