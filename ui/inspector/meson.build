inspector_sources = files(
  'fb-editor.c',
  'fb-field.c',
  'fb-form.c',
  'fb-forms.c',
  'fb-inspector.c',
  'fb-module-form.c',
  'fb-port-fields.c',
  'fb-variable-form.c',
)
