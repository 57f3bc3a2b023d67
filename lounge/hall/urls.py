from django.urls import path

from lounge.hall.views import answering, challenging, company, inviting, lounge, playing_with, quick

app_name = "hall"
urlpatterns = [
    path("", lounge.LoungePage.as_view(), name="lounge"),
    path("join/", lounge.join, name="join"),
    path("lounge/tables/", lounge.all_tables, name="tables"),
    path("lounge/enter/", lounge.enter, name="enter"),
    path("lounge/blocked/", answering.blocked, name="blocked"),
    path("lounge/following/", playing_with.PlayWithPage.as_view(), name="following"),
    path("lounge/challenges/", company.allow_challenges, name="allow_challenges"),
    path("quick/", quick.wait, name="quick"),
    path("quick/accept/", quick.take_match, name="take_match"),
    path("quick/leave/", quick.leave, name="leave_quick"),
    path("players/<int:pk>/challenge/", challenging.challenge, name="challenge"),
    path("players/<int:pk>/challenge/cancel/", challenging.cancel, name="cancel_challenge"),
    path("challenges/<int:number>/accept/", challenging.accept, name="accept_challenge"),
    path("players/<int:pk>/follow/", company.follow, name="follow"),
    path("players/<int:pk>/unfollow/", company.unfollow, name="unfollow"),
    path("players/<int:pk>/block/", company.block, name="block_player"),
    path("players/<int:pk>/unblock/", company.unblock, name="unblock_player"),
    path("t/<str:code>/invite/", inviting.to_table, name="invite"),
    path("invitations/<int:number>/accept/", answering.accept, name="accept"),
    path("invitations/<int:number>/decline/", answering.decline, name="decline"),
    path("invitations/<int:number>/block/", answering.block, name="block"),
]
