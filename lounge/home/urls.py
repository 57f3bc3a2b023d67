from django.urls import path
from django.views.decorators.cache import never_cache

from lounge.home.views import hosting, shop, visiting

app_name = "home"
urlpatterns = [
    path("shop/", shop.page, name="shop"),
    path("shop/buy/", shop.buy, name="buy"),
    path("home/", hosting.mine, name="mine"),
    path("home/table/", hosting.place, name="place"),
    path("home/pack/", hosting.pack_away, name="pack"),
    path("home/door/", hosting.set_door, name="door"),
    path("home/link/", hosting.change_link, name="link"),
    path("home/invite/", hosting.invite, name="invite"),
    path("home/let-in/", hosting.let_in, name="let-in"),
    path("home/let-in/<int:number>/", hosting.answer_knock, name="answer"),
    path("home/not-now/", hosting.not_now, name="not-now"),
    path("home/show-out/", hosting.show_out, name="show-out"),
    path("home/moved/", visiting.moved, name="moved"),
    path("h/<str:link>/", never_cache(visiting.ApartmentPage.as_view()), name="room"),
    path("h/<str:link>/knock/", visiting.knock, name="knock"),
]
