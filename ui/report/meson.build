report_sources = files('fb-report-page.c', 'fb-report-window.c', 'fb-results-export.c')
