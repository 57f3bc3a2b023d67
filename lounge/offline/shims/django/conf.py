from built_data import PACE  # type: ignore[import-not-found]


class settings:
    WHOT_HOUSE_PACE = PACE
