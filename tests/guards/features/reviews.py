TRIES = []
