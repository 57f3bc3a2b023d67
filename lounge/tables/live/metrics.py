from prometheus_client import Counter, Gauge, Histogram

GAMES = Gauge("whot_games", "Games in play that this process holds")
MOVES = Counter("whot_moves", "Moves committed by this process")
MOVE_SECONDS = Histogram(
    "whot_move_seconds",
    "From taking up a move to having sent it to every local viewer",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
