from django.urls import path

from accounts.views import devices, joining, language, moving, opening, own, reading, resetting

app_name = "accounts"
urlpatterns = [
    path("", own.account, name="account"),
    path("name/", joining.name, name="name"),
    path("signup/", joining.sign_up, name="signup"),
    path("login/", joining.sign_in, name="login"),
    path("logout/", joining.sign_out, name="logout"),
    path("notices/read/", reading.read_notice, name="read_notice"),
    path("language/", language.choose, name="language"),
    path("notices/seen/", reading.saw_notice, name="saw_notice"),
    path("face/", own.face, name="face"),
    path("password/", own.password, name="password"),
    path("email/", own.email, name="email"),
    path("reset/", resetting.ask, name="reset"),
    path("reset/sent/", resetting.sent, name="reset_sent"),
    path("recover/", resetting.recover, name="recover"),
    path("recovery-code/", resetting.make_code, name="recovery_code"),
    path("recovery-code/new/", resetting.show_code, name="new_recovery_code"),
    path("move/", moving.move, name="move"),
    path("move/code/", moving.type_code, name="move_code"),
    path("link/<token>/", opening.open_link, name="link"),
    path("devices/", devices.signed_in, name="devices"),
    path("passkeys/", devices.own_passkeys, name="passkeys"),
    path("login/passkey/", devices.sign_in_by_passkey, name="passkey_login"),
]
