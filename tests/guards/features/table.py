from tests.guards.tries import INSIDE, Try

TRIES = [Try("tables:players", INSIDE, stage="playing")]
