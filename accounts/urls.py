from django.urls import path

from accounts.views import joining, own, reading, resetting

app_name = "accounts"
urlpatterns = [
    path("", own.account, name="account"),
    path("name/", joining.name, name="name"),
    path("signup/", joining.sign_up, name="signup"),
    path("login/", joining.sign_in, name="login"),
    path("logout/", joining.sign_out, name="logout"),
    path("notices/read/", reading.read_notice, name="read_notice"),
    path("face/", own.face, name="face"),
    path("password/", own.password, name="password"),
    path("email/", own.email, name="email"),
    path("reset/", resetting.ask, name="reset"),
    path("reset/sent/", resetting.sent, name="reset_sent"),
    path("reset/<uidb64>/<token>/", resetting.Confirm.as_view(), name="reset_confirm"),
]
