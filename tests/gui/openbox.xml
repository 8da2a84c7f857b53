<?xml version="1.0" encoding="UTF-8"?>
<!-- Openbox's usual bindings hold each click back until it has seen it, which reorders it with the
     test's questions. These leave the pointer to the program. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard>
    <keybind key="A-F4"><action name="Close"/></keybind>
  </keyboard>
  <mouse>
    <context name="Close">
      <mousebind button="Left" action="Click"><action name="Close"/></mousebind>
    </context>
  </mouse>
</openbox_config>
