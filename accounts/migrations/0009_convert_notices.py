"""Notices were finished sentences. Those that name somebody now point at that person."""

import re
from typing import Any

from django.db import migrations

CHALLENGE = r".+ (challenges you to|is ready for) an? (?:un)?rated game\.( Your game .+)?"
RENAMED = r"Staff changed your name from (.+ to .+)\. From now on, sign in with the new one\."
LET_BACK = r"(.+) has let you back in\."
AT_HOME = {
    "door-closed": (
        r"The door at (.+)’s place closed, so your seat there has gone\.",
        "The door at a place that you were visiting closed, so your seat there has gone.",
    ),
    "packed-away": (
        r"The table at (.+)’s place has been packed away\.",
        "The table that you were at has been packed away.",
    ),
}


def convert_all(apps: Any, schema_editor: Any) -> None:
    Notice = apps.get_model("accounts", "Notice")
    for pk in list(Notice.objects.values_list("pk", flat=True)):
        notice = Notice.objects.get(pk=pk)
        if (changes := converted(apps, notice)) is None:
            notice.delete()
        else:
            Notice.objects.filter(pk=pk).update(**changes)


def converted(apps: Any, notice: Any) -> dict[str, Any] | None:
    """The notice's new fields, or None if what it was about has gone."""
    User = apps.get_model("accounts", "User")
    topic, _, subject = notice.about.partition(":")

    def written(text: str) -> dict[str, Any]:
        values = {"text": text, "label": notice.button, "action": notice.action}
        return {"kind": "written", "values": values}

    def named(name: str) -> Any:
        """Whoever had that name then and has it still. Two guests can share one."""
        nickname = name.removesuffix(" (guest)")
        has_it = {"username": name} if nickname == name else {"nickname": nickname}
        return User.objects.filter(**has_it, date_joined__lte=notice.at)

    if topic == "knock":
        visitor = int(re.sub(r"\D", "", notice.action))
        visits = apps.get_model("home", "Visit").objects.filter(apartment__owner=notice.user_id)
        visit = visits.filter(user=visitor).first()
        return {"kind": "knock", "about": f"knock:{visit.pk}", "who": visitor} if visit else None
    if topic == "challenge" and (found := re.fullmatch(CHALLENGE, notice.text)):
        challenge = apps.get_model("hall", "Challenge").objects.filter(pk=subject).first()
        if challenge is None:
            return None
        verb, warning = found.groups()
        values = {"answering": verb == "is ready for", "playing_the_house": bool(warning)}
        return {"kind": "challenge", "who": challenge.sender_id, "values": values}
    if topic == "report":
        return written(notice.text) | {"who": User.objects.filter(pk=subject).first()}
    if topic == "name" and (found := re.fullmatch(RENAMED, notice.text)):
        old, new = old_and_new_names(found[1], subject)
        return {"kind": "renamed", "about": "", "values": {"old": old, "new": new}}
    if topic == "removal" and (found := re.fullmatch(LET_BACK, notice.text)):
        tables = apps.get_model("tables", "Table").objects.filter(pk=subject)
        in_charge = tables.values_list("host", "keeper").first() or ()
        if host := named(found[1]).filter(pk__in=in_charge).first():
            return {"kind": "let-back-to-table", "who": host}
        return written("You have been let back in.")
    for kind, (pattern, nameless) in AT_HOME.items():
        if found := re.fullmatch(pattern, notice.text):
            homes = apps.get_model("home", "Apartment").objects
            if home := homes.filter(owner__in=named(found[1])).first():
                return {"kind": kind, "about": f"{kind}:{home.pk}", "who": home.owner_id}
            return written(nameless)
    return written(notice.text)


def old_and_new_names(both: str, old_key: str) -> tuple[str, str]:
    """Either name may have " to " in it. The old one's key, which has no spaces, says where."""
    splits = [(both[: at.start()], both[at.start() + 4 :]) for at in re.finditer("(?= to )", both)]
    return min(splits, key=lambda split: abs(len(split[0].replace(" ", "")) - len(old_key)))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_notices_as_events"),
        ("hall", "0004_challenges_and_follows"),
        ("home", "0006_prizes"),
    ]

    operations = [migrations.RunPython(convert_all)]
