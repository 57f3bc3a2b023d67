from tests.guards.tries import NOBODY, Try

# It leads back to the page, and sets nothing but a cookie.
TRIES = [Try("colours", NOBODY)]
