from django.dispatch import Signal

# A guest signed in to an account they already had. Sent with `guest` and `member`, inside the
# transaction that then deletes the guest: each app moves what the guest had to the member.
# With `moving`, they came by a link from another browser, and the "member" may be a guest too.
guest_merged = Signal()

# A guest is taking a name. Sent with `guest` and `name`, inside the transaction that saves it.
# A receiver refuses it by raising ValidationError.
guest_renaming = Signal()

# Sent with `user`, an OuterRef, before idle guests are deleted. Each receiver gives querysets of
# what that user has ahead of them, such as a night to come. A guest with any such row is kept.
commitments_wanted = Signal()

# Each receiver gives names that no player may take.
reserved_names_wanted = Signal()

# Sent with `user_id` once a change to their unread notices has been committed.
notices_changed = Signal()

# Sent with `notices` and their `event`, inside the transaction that stores them.
notices_stored = Signal()

# Sent with `user_ids`. Each receiver gives those who can be reached while their page is hidden.
alerted_users_wanted = Signal()

# Sent with `notice` as its reader presses Later or Got it.
notice_read = Signal()
