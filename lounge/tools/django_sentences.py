"""The sentences of Django's own that a player can meet. Django lacks Pidgin, Yoruba and Hausa."""

import calendar

_PLAIN = (
    "This field is required.",
    "Enter a valid value.",
    "Enter a valid email address.",
    "Enter a whole number.",
    "Select a valid choice. %(value)s is not one of the available choices.",
    "Select a valid choice. That choice is not one of the available choices.",
    "Ensure this value is less than or equal to %(limit_value)s.",
    "Ensure this value is greater than or equal to %(limit_value)s.",
    "Null characters are not allowed.",
    "The two password fields didn’t match.",
    "This password is too common.",
    "This password is entirely numeric.",
    *calendar.month_name[1:],
    # The date format's M looks a short month up in lower case.
    *(month.lower() for month in calendar.month_abbr[1:]),
    *calendar.day_name,
    *calendar.day_abbr,
)
_PLURAL = (
    (
        "Ensure this value has at most %(limit_value)d character (it has %(show_value)d).",
        "Ensure this value has at most %(limit_value)d characters (it has %(show_value)d).",
    ),
    (
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    *(
        (f"%(num)d {unit}", f"%(num)d {unit}s")
        for unit in ("month", "week", "day", "hour", "minute")
    ),
)

SHOWN = [(None, english) for english in (*_PLAIN, *_PLURAL)]
