from django.urls import path

from lounge.tables.views import sharing

urlpatterns = [path("qr/<path:path>", sharing.qr_code, name="qr")]
