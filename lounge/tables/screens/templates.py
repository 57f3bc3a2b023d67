from lounge.realtime.templates import Templates

_templates = Templates("tables/regions", kept=3072)
fragment, filled = _templates.fragment, _templates.filled
# A result is large and soon forgotten, so it is kept apart from the regions that recur.
passing_fragment = Templates("tables/regions", kept=256).fragment
