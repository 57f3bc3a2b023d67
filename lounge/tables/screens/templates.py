from lounge.realtime.templates import Templates

_templates = Templates("tables/regions", kept=3072)
fragment, filled = _templates.fragment, _templates.filled
# Results are large and rarely reused, so their own cache stops them evicting other regions.
result_fragment = Templates("tables/regions", kept=256).fragment
