<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/flyball/Flyball/template">
    <file alias="README.md">README.md.in</file>
    <file alias="meson.build">meson.build.in</file>
    <file alias="@name@.c">library.c.in</file>
    <file alias="test-filter.py">test-filter.py.in</file>
  </gresource>
</gresources>
