from django.contrib.staticfiles import apps


class StaticFilesConfig(apps.StaticFilesConfig):
    # django-htmx and the admin ship these, but no page links to them unless DEBUG is on, when
    # nothing is collected. Compressing them would slow the first start.
    ignore_patterns = [
        *apps.StaticFilesConfig.ignore_patterns,
        *("htmax-*", "htmx-4*", "htmx-2.js", "ext"),
        *("*/select2/i18n/[!e]*", "xregexp.js", "jquery.js", "*.full.js"),
    ]
