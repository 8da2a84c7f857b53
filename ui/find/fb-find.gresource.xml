<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/find">
    <file>fb-finder.ui</file>
  </gresource>
</gresources>
