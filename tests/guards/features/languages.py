from accounts.models import User
from tests.guards.tries import ANYONE, SIGNED_IN, Try, every

TRIES = [
    Try("accounts:language", ANYONE),
    Try("accounts:language", SIGNED_IN, every(User, "language"), {"language": "fr"}),
]
