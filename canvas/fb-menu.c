#include "canvas/fb-menu.h"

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
