mimic_sources = files('fb-mimic.c')
