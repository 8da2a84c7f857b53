#include "ui/fb-page-menu.h"

#include "canvas/fb-menu.h"
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-properties.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

static void
add_switch (GMenu *section, const char *system, gboolean enable)
{
  g_autofree char *label =
      g_strdup_printf (enable ? _ ("Enable Subsystem “%s”") : _ ("Disable Subsystem “%s”"), system);
  g_autoptr (GString) command = g_string_new (enable ? "enable" : "disable");

  fb_append_text (command, "system", system);
  fb_menu_add (section, label, "win.submit-edit", g_variant_new_string (command->str));
}

static void
add_switches (GMenu *menu, const FbModel *model, const char *system)
{
  GMenu *section = fb_menu_add_section (menu);
  gboolean has_disabled = FALSE, has_enabled = FALSE;
  const char *known = NULL; /* most modules of a system share one string, so few names are compared */

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      const char *own = item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT
                            ? fb_model_get_system (model, item)
                            : NULL;

      if (own && (own == known || fb_same_name (own, system)))
        {
          known = own;
          *(item->module.disabled ? &has_disabled : &has_enabled) = TRUE;
        }
    }
  if (has_enabled)
    add_switch (section, system, FALSE);
  if (has_disabled)
    add_switch (section, system, TRUE);
}

static void
add_item (GMenu *section, const char *label, const char *action, FbId id)
{
  fb_menu_add (section, label, action, g_variant_new_uint32 (id));
}

static GMenuModel *
create_menu (const FbModel *model, FbPage page)
{
  const FbItem *item = fb_model_get (model, page.sheet);
  GMenu *menu = g_menu_new ();
  GMenu *section = fb_menu_add_section (menu);

  fb_menu_add (section, _ ("Open"), "win.open-page", g_variant_new ("(uu)", page.sheet, page.instance));
  if (page.instance != 0)
    add_item (section, _ ("Show on Diagram"), "win.show-item", page.instance);
  else if (!item)
    g_menu_append (section, _ ("New Sheet…"), "win.new-sheet");
  else
    {
      if (item->kind == FB_ITEM_SHEET)
        add_item (section, _ ("New Sheet Under This…"), "win.new-sheet-under", item->id);
      add_item (section, _ ("Rename…"), "win.rename-page", item->id);
      if (item->kind == FB_ITEM_SHEET)
        add_item (section, _ ("Move Under…"), "win.move-sheet", item->id);
      if (item->kind == FB_ITEM_PANEL || item->kind == FB_ITEM_SYMBOL)
        add_item (section, _ ("Duplicate"), "win.duplicate-panel", item->id);
      if (item->kind == FB_ITEM_COMPOSITE || item->kind == FB_ITEM_SYMBOL)
        add_item (section, _ ("Export…"), "win.export-composite", item->id);
      if (item->kind == FB_ITEM_SYMBOL && fb_item_get_property (item, "svg"))
        add_item (section, _ ("Export the SVG…"), "win.export-svg", item->id);
      if (item->kind == FB_ITEM_SHEET && fb_model_get_system (model, item))
        add_switches (menu, model, fb_model_get_system (model, item));
      add_item (fb_menu_add_section (menu), _ ("Delete…"), "win.delete-page", item->id);
    }
  return G_MENU_MODEL (menu);
}

static gboolean
remove_menu (gpointer popover)
{
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* Not at once, since the chosen action is looked up through its parent after this. */
static void
on_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_HIGH, remove_menu, g_object_ref (popover), g_object_unref);
}

void
fb_page_menu_pop_up (GtkWidget *owner, const FbModel *model, FbPage page, double x, double y)
{
  g_autoptr (GMenuModel) menu = create_menu (model, page);
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);

  g_object_set (popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "pointing-to",
                &(GdkRectangle){ (int) x, (int) y, 1, 1 }, NULL);
  gtk_widget_set_parent (popover, owner);
  g_signal_connect (popover, "closed", G_CALLBACK (on_closed), NULL);
  g_signal_connect_object (owner, "unmap", G_CALLBACK (gtk_widget_unparent), popover, G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}
