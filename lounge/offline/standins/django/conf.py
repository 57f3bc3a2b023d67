from built_data import PACE


class settings:
    WHOT_HOUSE_PACE = PACE
