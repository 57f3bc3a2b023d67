from tests.guards.tries import ANYONE, INSIDE, Try

TRIES = [
    Try("tables:players", INSIDE, stage="playing"),
    Try("tables:share", INSIDE, stage="playing"),
    Try("tables:blank", ANYONE, stage="playing"),
]
