from lounge.desk.admin import announcements, operator, players, queue

__all__ = ["announcements", "operator", "players", "queue"]
