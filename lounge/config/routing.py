from lounge.hall import routing as hall
from lounge.home import routing as home
from lounge.nights import routing as nights
from lounge.tables import routing as tables

socket_patterns = [one for app in (tables, hall, home, nights) for one in app.socket_patterns]
