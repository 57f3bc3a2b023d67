"""Small shims for the standard library and Django, as far as the download uses them.

Brython's own standard library is 200 KB more, and takes seconds to import. In the download,
`functools` means `functools.py` here. A name that is missing stops the build.
`browser.self` is the worker, and what it offers is in templates/offline/worker.js.
"""
