find_sources = []
