"""What hilo assumes wherever the user does not say."""

PLAYERS = 4
GAMES = 100_000
EVENINGS = 5_000
CALLS = 300  # in an evening
SIPS_PER_SHOT = 3
FAIR_MARGIN = 0.05  # the widest gap between seats that is still fair, as a part of an equal share
