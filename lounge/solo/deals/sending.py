"""Beat my deal: one person plays fresh cards, and anyone with the link has a week to do better."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import notices
from accounts.models import Notice, User
from lounge.hall import asking, blocks, preferences
from lounge.hall.lounge_cards import IS_ASKED, LoungeCard, Rank, Suggestion, Tile
from lounge.hall.models import Block, RequestQuerySet
from lounge.lib import locks
from lounge.lib.errors import RefusedError
from lounge.lib.languages import Words
from lounge.solo import scorelines
from lounge.solo.dealing import SEAT
from lounge.solo.deals import attempts
from lounge.solo.lineups import Lineup
from lounge.solo.models import Attempt, Deal
from lounge.solo.notices import DealPlayed, DealSent
from lounge.tables.models import Game, Player, Table
from lounge.tables.models.tables import new_secret
from lounge.tables.values.extras import ResultButton, ResultNote

LASTS = timedelta(days=7)
RIVALS = 20


class DealOffer(asking.RequestKind):
    """It is about the deal's code, and runs out when the deal closes."""

    key, lasts = "deal_offer", LASTS
    later_declines = False

    def notice(self) -> DealSent:
        return DealSent(self.request, self.request.asker)

    def download_fields(self) -> dict[str, Any]:
        return {"deal": self.request.about}


class SentTable(attempts.DealTable):
    key = "sent-deal"
    name = label = "Beat my deal"
    back_label = gettext_lazy("The deal")

    def unseals_for(self, user: User) -> bool:
        return attempts.has_finished(user, self.deal)

    def way_to_unseal(self) -> str:
        return self.address()

    def notes(self, game: Game) -> Iterator[ResultNote]:
        deal, own = self.deal, game.dealt_in[SEAT]
        mark = deal and score_to_beat(deal, attempts.players_at(deal, deal.sender_id))
        if mark and mark.user_id != own.user_id:
            yield ResultNote(Words(scorelines.theirs, mark))

    def buttons(self, game: Game) -> Iterator[ResultButton]:
        deal, player = self.deal, game.dealt_in[SEAT].user_id
        if deal is None:
            return
        is_sender = player == deal.sender_id
        label = gettext_lazy("Send this deal") if is_sender else gettext_lazy("See who did best")
        if game.ending != Game.Ending.WON or (is_sender and deal.recipient_id):
            label = gettext_lazy("See the deal")
        yield ResultButton(label, self.address(), primary=True, marker="deal")
        if player and deal.sender_id and not (is_sender or attempts.was_set_aside(game)):
            address = reverse("solo:send_back", args=[deal.code])
            yield ResultButton(gettext_lazy("Send one back"), address, player, posts=True)
        yield ResultButton(gettext_lazy("Lounge"), "/")


class SentDealCard(LoungeCard):
    def suggestion(self) -> Suggestion | None:
        is_offered = self.user and IS_ASKED.holds_for(self.user)
        deal = waiting_for(self.user).first() if self.user and is_offered else None
        if not (deal and deal.sender):
            return None
        return Suggestion(
            Rank.FRIENDS_DEAL,
            _("%(name)s has sent you a deal") % {"name": deal.sender.name},
            _("The same cards, and one try to do better."),
            _("See it"),
            deal.get_absolute_url(),
            avatar=deal.sender.avatar,
            dismiss=reverse("solo:decline_deal", args=[deal.code]),
        )

    def tile(self) -> Tile:
        return Tile(25, _("Beat my deal"), _("Send a friend your cards"), reverse("solo:deals"))


@transaction.atomic
def start(sender: User, lineup: Lineup, recipient: User | None = None) -> Game:
    """Deal the sender fresh cards. Raises SeatedElsewhereError if they have a live seat."""
    locks.lock_one(sender)
    if recipient:
        _check_may_send(sender, recipient)
    terms = attempts.terms_of(lineup, timezone.now() + LASTS)
    deal = Deal.objects.create(secret=new_secret(), sender=sender, recipient=recipient, **terms)
    return attempts.begin(SentTable, sender, deal)


def is_started_at(table: Table, sender: User, lineup: Lineup, recipient: User | None) -> bool:
    """Whether the table has the very deal that `start` is asked for, as after a second tap."""
    alike = Deal.objects.filter(sender=sender, recipient=recipient, level=lineup.level)
    deal = alike.filter(attempts__game__table=table).first()
    return bool(deal and (deal.lineup.rules, deal.lineup.seats) == (lineup.rules, lineup.seats))


def play(user: User, deal: Deal) -> Game:
    """Their game of the deal, which is dealt now if they have had none."""
    if not (deal.is_open or attempts.game_of(user, deal)):
        raise RefusedError(_("This deal’s week is over, so it can no longer be played."))
    game = attempts.begin(SentTable, user, deal)
    asking.accept(_offers(user).filter(about=deal.code))
    if user.pk == deal.sender_id:
        # They are on their way to the ranking, which has every one of these results.
        told = map(DealPlayed.about, deal.attempts.values_list("pk", flat=True))
        Notice.objects.unread().filter(user=user, about__in=list(told)).delete()
        notices.refresh_pages([user.pk])
    return game


def decline(user: User, deal: Deal) -> None:
    """Stop offering it. They can still play it by its link, and the sender is not told."""
    asking.decline(_offers(user).filter(about=deal.code))


def waiting_for(user: User) -> QuerySet[Deal]:
    """The deals that they have been sent and have not begun, the first to close first."""
    blocked = Block.objects.filter(user=user).values("blocked")
    offers = _offers(user).unanswered().exclude(sender__in=blocked)
    wanted = Deal.objects.filter(code__in=offers.values("about"))
    return wanted.exclude(attempts__user=user).select_related("sender").order_by("pk")


def rivals_of(user: User) -> list[int]:
    """Whose deals they have played lately, and who has played theirs."""
    sent = Attempt.objects.filter(deal__sender=user, user__isnull=False).exclude(user=user)
    played = Attempt.objects.filter(user=user, deal__sender__isnull=False).exclude(
        deal__sender=user
    )
    return [
        *played.order_by("-pk").values_list("deal__sender", flat=True)[:RIVALS],
        *sent.order_by("-pk").values_list("user", flat=True)[:RIVALS],
    ]


def score_to_beat(deal: Deal, players: Mapping[int | None, Player]) -> Player | None:
    """The sender's among these `attempts.players_at`, once they have finished their game."""
    theirs = players.get(deal.sender_id)
    return theirs if theirs and theirs.place and theirs.user and theirs.user.is_active else None


@transaction.atomic
def announce(game: Game) -> None:
    """Offer the sender's finished deal to its recipient, or tell the sender of someone's result."""
    untold = Attempt.objects.filter(game=game, announced=False)
    attempt = untold.select_related("user", "deal").first()
    if not (attempt and attempt.user) or attempts.was_set_aside(game):
        return
    # Sending locks the player, and users are locked first.
    locks.lock_one(attempt.user)
    if not untold.update(announced=True):
        return
    deal, player = attempt.deal, attempt.user
    if player.pk != deal.sender_id:
        if deal.sender_id and not blocks.has_blocked(deal.sender_id, player.pk):
            notices.tell(deal.sender_id, DealPlayed(attempt, player))
    elif game.results[SEAT].place and deal.is_open:
        _offer(deal, player)


def merge_guest(guest: User, member: User) -> None:
    Deal.objects.filter(sender=guest).update(sender=member)
    Deal.objects.filter(recipient=guest).update(recipient=member)
    Deal.objects.filter(sender=member, recipient=member).update(recipient=None)


def _offer(deal: Deal, sender: User) -> None:
    if deal.recipient and not deal.attempts.filter(user=deal.recipient).exists():
        # The sender may have blocked them during the game.
        with suppress(RefusedError):
            asking.send(
                DealOffer, sender, deal.recipient, about=deal.code, expires_at=deal.closes_at
            )


def _offers(recipient: User) -> RequestQuerySet:
    return DealOffer.all().open().filter(recipient=recipient)


def _check_may_send(sender: User, recipient: User) -> None:
    if sender == recipient:
        raise RefusedError(_("You cannot send a deal to yourself"))
    blocks.refuse_if_blocking(sender, recipient)
    is_reply = Attempt.objects.filter(user=sender, deal__sender=recipient).exists()
    if not (is_reply or preferences.of(recipient).takes_challenges):
        raise RefusedError(_("%(name)s is not taking challenges") % {"name": recipient.name})
