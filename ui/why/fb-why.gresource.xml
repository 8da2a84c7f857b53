<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/ui/why">
    <file>fb-why.ui</file>
  </gresource>
</gresources>
