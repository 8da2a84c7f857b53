<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/inspector">
    <file>fb-inspector.css</file>
  </gresource>
</gresources>
