from tests.guards.tries import ANYONE, Try

TRIES = [Try(route, ANYONE, stage="playing") for route in ("reviews:review", "reviews:verifier")]
