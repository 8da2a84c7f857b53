inspector_sources = files(
  'fb-alarm-form.c',
  'fb-code-view.c',
  'fb-composite-form.c',
  'fb-editor.c',
  'fb-field.c',
  'fb-form-rows.c',
  'fb-form-submit.c',
  'fb-form.c',
  'fb-forms.c',
  'fb-inspector.c',
  'fb-module-form.c',
  'fb-option-fields.c',
  'fb-order-fields.c',
  'fb-panel-forms.c',
  'fb-port-fields.c',
  'fb-property-fields.c',
  'fb-sheet-form.c',
  'fb-swatch.c',
  'fb-variable-form.c',
)

inspector_sources += gnome.compile_resources('fb-inspector-resources', 'fb-inspector.gresource.xml',
  c_name: 'fb_inspector')
