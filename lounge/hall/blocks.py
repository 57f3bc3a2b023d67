"""Keeping two people apart. Whoever is blocked is never told so."""

from __future__ import annotations

from collections.abc import Collection

from django.db.models import Q

from lounge.hall.models import Block


def add(user_id: int, blocked_id: int) -> None:
    Block.objects.get_or_create(user_id=user_id, blocked_id=blocked_id)


def has_blocked(user_id: int, blocked_id: int) -> bool:
    return Block.objects.filter(user=user_id, blocked=blocked_id).exists()


def kept_from(user_id: int) -> set[int]:
    """Everyone whom this person blocks, or is blocked by."""
    blocks = Block.objects.filter(Q(user=user_id) | Q(blocked=user_id))
    return {one for pair in blocks.values_list("user", "blocked") for one in pair} - {user_id}


def among(user_ids: Collection[int]) -> set[frozenset[int]]:
    blocks = Block.objects.filter(user__in=user_ids, blocked__in=user_ids)
    return {frozenset(pair) for pair in blocks.values_list("user", "blocked")}
