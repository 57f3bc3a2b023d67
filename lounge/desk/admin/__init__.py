from lounge.desk.admin import announcements, deleted, operator, players, queue

__all__ = ["announcements", "deleted", "operator", "players", "queue"]
