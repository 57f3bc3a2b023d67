"""The actions that send no notice to anybody else, under the reason why."""

REASONS = {
    "It changes only what is the person's own": """
        accounts:devices accounts:email accounts:face accounts:language accounts:link accounts:login
        accounts:logout accounts:move accounts:move_code accounts:name accounts:passkey_login
        accounts:passkeys accounts:password accounts:recover accounts:recovery_code accounts:reset
        accounts:saw_notice accounts:signup alerts:choose alerts:subscribe hall:enter home:buy
        home:place solo:cloth solo:decline_lesson tables:cut tables:forget_rules tables:speed
        tables:words
    """,
    "It is a game against the house, and a challenge stands meanwhile": """
        solo:daily solo:lesson solo:stop tables:hint tables:pause tables:play tables:resume
    """,
    "It begins a deal, and the other person is told when that has been played": """
        solo:deals solo:play_deal solo:send_back
    """,
    "Everybody whom it touches sees it on the page that they are waiting at": """
        hall:take_match tables:again tables:back tables:say
    """,
    "It is kept from the other person on purpose": """
        admin:accounts_user_note desk:report desk:report_club desk:report_night hall:block
        hall:blocked hall:follow hall:unblock_player hall:unfollow solo:decline_deal
    """,
    "Nobody has joined what it makes": """
        admin:nights_night_add admin:tables_rulepreset_add admin:tables_table_add clubs:clubs
        nights:again nights:nights
    """,
    "A night goes on the same for the others, and its page counts who is in": """
        nights:join nights:leave
    """,
    "It is for everybody alike, and shows where it applies": """
        admin:desk_announcement:end admin:desk_announcement_add admin:desk_announcement_change
        admin:desk_operator_change admin:home_furniture_change admin:tables_houseplayer_change
        admin:tables_rulepreset:make_default admin:tables_rulepreset:retire desk:brand
        job:announcements.push_if_changed job:announcements.reload job:models.reload
        job:recalculating.do_some
    """,
    "It concerns the staff alone": """
        admin:auth_group:delete_selected admin:auth_group_add admin:auth_group_change
        admin:auth_group_delete admin:login admin:logout admin:password_change job:days.count_due
        job:headcount.report
    """,
    "It keeps the process running, or clears away what has ended": """
        job:asking.delete_old job:db.clear_expired job:guests.delete_idle_guests
        job:headcount.delete_lapsed job:held_names.delete_lapsed job:jobs.delete_old_seekers
        job:links.delete_expired job:log.pack_some job:notices.delete_old job:outbox.send_due
        job:presence.delete_lapsed job:reports.delete_old job:rotation.take_daily
        job:schema.stop_if_newer job:sockets.check_sign_ins job:sweep.announce_if_interrupted
        job:sweep.catch_up_all job:sweep.catch_up_if_bus_lost job:garbage.collect
    """,
}
QUIET = {action for actions in REASONS.values() for action in actions.split()}
