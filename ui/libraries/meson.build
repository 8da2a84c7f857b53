libraries_ui_sources = files(
  'fb-libraries-page.c',
  'fb-library-banner.c',
  'fb-library-card.c',
  'fb-library-words.c',
  'fb-shelf.c',
  'fb-window-libraries.c',
)
