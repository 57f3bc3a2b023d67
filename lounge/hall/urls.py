from django.urls import path

from lounge.hall.views import answering, inviting, lounge, quick

app_name = "hall"
urlpatterns = [
    path("", lounge.page, name="lounge"),
    path("join/", lounge.join, name="join"),
    path("lounge/tables/", lounge.all_tables, name="tables"),
    path("lounge/enter/", lounge.enter, name="enter"),
    path("lounge/blocked/", answering.blocked, name="blocked"),
    path("quick/", quick.wait, name="quick"),
    path("quick/leave/", quick.leave, name="leave_quick"),
    path("t/<str:code>/invite/", inviting.to_table, name="invite"),
    path("invitations/<int:number>/accept/", answering.accept, name="accept"),
    path("invitations/<int:number>/decline/", answering.decline, name="decline"),
    path("invitations/<int:number>/block/", answering.block, name="block"),
]
