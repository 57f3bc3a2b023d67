from lounge.offline.building import download
from tests.guards.tries import ANYONE, Try

TRIES = [
    Try("offline_play:play", ANYONE),
    Try("offline_play:table", ANYONE),
    Try("offline_play:listing", ANYONE),
    Try("offline_play:file", ANYONE, arguments=lambda world: {"name": download.runtime().name}),
    Try("offline_play:worker", ANYONE, arguments=lambda world: {"name": download.worker().name}),
]
