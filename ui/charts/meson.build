charts_sources = files('fb-trend-view.c')
