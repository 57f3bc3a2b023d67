from lounge.realtime.templates import Templates

_templates = Templates("tables/regions", kept=3072)
fragment, filled = _templates.fragment, _templates.filled
