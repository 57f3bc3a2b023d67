"""The actions that send no notice to anybody else, under the reason why."""

REASONS = {
    "It changes only what is the person's own": """
        accounts:email accounts:face accounts:login accounts:logout accounts:name accounts:password
        accounts:reset accounts:signup accounts:devices accounts:link
        accounts:move accounts:move_code accounts:passkey_login accounts:passkeys accounts:recover
        accounts:recovery_code solo:cloth solo:decline_lesson hall:enter home:buy home:place
        tables:cut tables:forget_rules tables:speed tables:words
        accounts:saw_notice alerts:choose alerts:subscribe
    """,
    "It is a game against the house, and a challenge stands meanwhile": """
        tables:pause tables:play tables:resume tables:hint solo:daily solo:lesson solo:stop
    """,
    "It begins a deal, and the other person is told when that has been played": """
        solo:deals solo:play_deal solo:send_back
    """,
    "Everybody whom it touches sees it on the page that they are waiting at": """
        hall:invite hall:take_match home:invite tables:again tables:back tables:say
        job:sweep.tick job:jobs.update_offers
    """,
    "It is kept from the other person on purpose": """
        desk:report desk:report_club desk:report_night hall:block hall:blocked hall:follow
        hall:unblock_player hall:unfollow solo:decline_deal admin:accounts_user_note
    """,
    "Nobody has joined what it makes": """
        clubs:clubs
        nights:again nights:nights admin:nights_night_add admin:tables_rulepreset_add
        admin:tables_table_add
    """,
    "A night goes on the same for the others, and its page counts who is in": """
        nights:join nights:leave
    """,
    "It is for everybody alike, and shows where it applies": """
        admin:desk_announcement_add admin:desk_announcement_change admin:desk_announcement:end
        admin:desk_operator_change admin:home_furniture_change admin:tables_houseplayer_change
        admin:tables_rulepreset:make_default admin:tables_rulepreset:retire
        job:announcements.push_if_changed job:announcements.reload desk:brand job:models.reload
    """,
    "It concerns the staff alone": """
        admin:auth_group_add admin:auth_group_change admin:auth_group:delete_selected
        admin:auth_group_delete admin:login admin:logout admin:password_change
        job:days.count_due job:headcount.report
    """,
    "It keeps the process running, or clears away what has ended": """
        job:rotation.take_daily job:links.delete_expired
        job:asking.delete_old job:db.clear_expired job:guests.delete_idle_guests
        job:headcount.delete_lapsed job:held_names.delete_lapsed job:jobs.delete_old_seekers
        job:log.pack_some job:notices.delete_old job:outbox.send_due job:presence.delete_lapsed
        job:reports.delete_old job:schema.stop_if_newer job:sockets.check_sign_ins
        job:sweep.announce_if_interrupted job:sweep.catch_up_all job:sweep.catch_up_if_bus_lost
    """,
}
QUIET = {action for actions in REASONS.values() for action in actions.split()}
