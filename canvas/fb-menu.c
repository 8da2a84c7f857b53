#include "canvas/fb-menu.h"

#include <glib/gi18n-lib.h>

/* A single underscore would mark a mnemonic. */
static char *
escape (const char *label)
{
  GString *escaped = g_string_new (label);

  g_string_replace (escaped, "_", "__", 0);
  return g_string_free (escaped, FALSE);
}

void
fb_menu_add (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autofree char *escaped = escape (label);
  g_autoptr (GMenuItem) item = g_menu_item_new (escaped, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

GMenu *
fb_menu_add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

GMenu *
fb_menu_add_submenu (GMenu *menu, const char *label)
{
  g_autofree char *escaped = escape (label);
  g_autoptr (GMenu) submenu = g_menu_new ();

  g_menu_append_submenu (menu, escaped, G_MENU_MODEL (submenu));
  return submenu;
}

static void
add_if_enabled (GMenu *menu, const char *label, const char *action, const char *target)
{
  g_autofree char *escaped = escape (label);
  g_autoptr (GMenuItem) item = g_menu_item_new (escaped, NULL);

  g_menu_item_set_action_and_target (item, action, "s", target);
  g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

void
fb_menu_add_upsets (GMenu *menu, const char *tag)
{
  add_if_enabled (menu, _ ("Override…"), "win.override", tag);
  add_if_enabled (menu, _ ("Fail…"), "win.fail", tag);
  fb_menu_add_why (menu, tag);
}

void
fb_menu_add_why (GMenu *menu, const char *name)
{
  add_if_enabled (menu, _ ("Why?"), "win.why", name);
}
