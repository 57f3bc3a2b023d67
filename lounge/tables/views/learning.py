"""How to play, for each preset."""

from __future__ import annotations

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lounge.rulesets import lessons, rulebook
from lounge.tables.models import RulePreset


@require_safe
def learn(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    presets = list(RulePreset.objects.offered())
    usual = next(iter(presets), None)
    # A retired preset keeps its page, since tables and old links may still lead to it.
    preset = RulePreset.objects.filter(slug=slug).first() if slug else usual
    if preset is None:
        raise Http404
    rules = preset.rules
    context = {
        "preset": preset,
        "presets": presets,
        "usual": usual,
        "differences": rulebook.differences(rules, (usual or preset).rules),
        "rules": rules,
        "says": rulebook.describe(rules),
        "puzzles": lessons.puzzles(rules),
        "specials": lessons.specials(rules),
        "local_rules": lessons.local_rules(rules),
        "pack": lessons.pack(rules),
        "count": lessons.count(rules),
        "tips": lessons.tips(rules),
        "words": lessons.words(rules),
    }
    return render(request, "tables/rules/learn.html", context)
