lessons_sources = files(
  'fb-cards.c',
  'fb-command-editor.c',
  'fb-condition-editor.c',
  'fb-lesson-check.c',
  'fb-lesson-desk.c',
  'fb-lesson-pane.c',
  'fb-name-editor.c',
  'fb-name-entry.c',
  'fb-result-list.c',
  'fb-score-view.c',
  'fb-trainee-lessons.c',
  'fb-training-editor.c',
  'fb-training-forms.c',
  'fb-training-page.c',
  'fb-training-words.c',
)

lessons_sources += gnome.compile_resources('fb-lessons-resources', 'fb-lessons.gresource.xml',
  c_name: 'fb_lessons')
