from lounge.hall import routing as hall
from lounge.home import routing as home
from lounge.tables import routing as tables

socket_patterns = [*tables.socket_patterns, *hall.socket_patterns, *home.socket_patterns]
