<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-flyball-project">
    <comment>Flyball project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.flyball.Flyball"/>
    <glob pattern="*.flyball"/>
  </mime-type>
  <mime-type type="text/x-flyball-script">
    <comment>Flyball script</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.fbs"/>
  </mime-type>
</mime-info>
