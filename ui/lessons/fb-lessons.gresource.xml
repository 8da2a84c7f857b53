<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/lessons">
    <file>fb-training-editor.ui</file>
  </gresource>
</gresources>
