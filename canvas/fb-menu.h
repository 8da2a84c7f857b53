/* Building menus. */
#pragma once

#include <gio/gio.h>

/* @label is shown as it is, with no mnemonic. @target may be NULL, or floating. */
void fb_menu_add (GMenu *menu, const char *label, const char *action, GVariant *target);

/* Both return: (transfer none). */
GMenu *fb_menu_add_section (GMenu *menu);
GMenu *fb_menu_add_submenu (GMenu *menu, const char *label);

/* Adds Override, Fail and Why for a live @tag; and Why alone, for an alarm too.
 * They are shown only where the window's win.override, .fail and .why are enabled. */
void fb_menu_add_upsets (GMenu *menu, const char *tag);
void fb_menu_add_why (GMenu *menu, const char *name);
