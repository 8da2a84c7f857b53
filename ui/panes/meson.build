panes_sources = []
