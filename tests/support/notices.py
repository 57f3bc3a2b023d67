from accounts import notices


def say(user, text, **fields):
    """Give someone a notice with just these words. `fields` are set on its row."""
    notices.tell(user, notices.Written(text))
    notice = user.notices.last()
    if fields:
        user.notices.filter(pk=notice.pk).update(**fields)
    return notice
