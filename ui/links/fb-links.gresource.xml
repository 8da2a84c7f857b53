<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/links">
    <file>fb-links-page.ui</file>
  </gresource>
</gresources>
