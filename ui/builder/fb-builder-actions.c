/* The window's actions for building panels, symbols and alarms. */
#include "ui/builder/fb-builder.h"
#include "ui/common/fb-chooser.h"
#include "ui/fb-window-private.h"

#include <glib/gi18n-lib.h>

static const FbModel *
get_model (FbWindow *self)
{
  return fb_session_get_model (self->session);
}

static void
activate_new_panel (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_ask_new_panel (self, FB_WINDOW (self)->session);
}

static void
activate_duplicate_panel (GSimpleAction *action, GVariant *id, gpointer self)
{
  fb_duplicate_panel (self, FB_WINDOW (self)->session, g_variant_get_uint32 (id));
}

static void
activate_add_instrument (GSimpleAction *action, GVariant *type, gpointer self)
{
  fb_page_view_add (fb_model_workspace_get_view (FB_WINDOW (self)->workspace),
                    g_variant_get_string (type, NULL));
}

/* On the panel in front, where it can be bound at once; with none, the symbol itself is opened. */
static void
activate_use_symbol (GSimpleAction *action, GVariant *name, gpointer self)
{
  FbPageView *view = fb_model_workspace_get_view (FB_WINDOW (self)->workspace);
  const FbItem *front = fb_model_get (get_model (self), fb_page_view_get_page (view).sheet);
  const FbItem *symbol = fb_model_find (get_model (self), g_variant_get_string (name, NULL));
  g_autofree char *type = g_strconcat ("@", g_variant_get_string (name, NULL), NULL);

  if (symbol && front && front->kind == FB_ITEM_PANEL)
    fb_page_view_add (view, type);
  else if (symbol)
    gtk_widget_activate_action (self, "win.show-item", "u", symbol->id);
}

static void
activate_import_svg (GSimpleAction *action, GVariant *symbol, gpointer self)
{
  fb_ask_import_svg (self, FB_WINDOW (self)->session, symbol ? g_variant_get_uint32 (symbol) : 0);
}

static void
on_svg_target_chosen (GtkWindow *window, GFile *file, gpointer svg)
{
  if (!FB_WINDOW (window)->leaving)
    fb_window_save_bytes (FB_WINDOW (window), file, svg);
}

static void
activate_export_svg (GSimpleAction *action, GVariant *id, gpointer self)
{
  const FbItem *symbol = fb_model_get (get_model (self), g_variant_get_uint32 (id));
  const char *svg = symbol ? fb_item_get_property (symbol, "svg") : NULL;
  g_autofree char *name = svg ? g_strconcat (symbol->name, ".svg", NULL) : NULL;

  if (svg)
    fb_choose_file (self, &(FbChoosing){ _ ("Export the SVG"), name, _ ("SVG Drawings"), { "svg" } },
                    on_svg_target_chosen, g_bytes_new (svg, strlen (svg)), (GDestroyNotify) g_bytes_unref);
}

static void
activate_choose_image (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const char *key;
  FbId id;

  g_variant_get (parameter, "(u&s)", &id, &key);
  fb_ask_image (self, FB_WINDOW (self)->session, id, key);
}

static void
activate_add_alarm (GSimpleAction *action, GVariant *tag, gpointer self)
{
  fb_add_alarm (self, FB_WINDOW (self)->session, g_variant_get_string (tag, NULL));
}

const GActionEntry fb_window_builder_actions[] = {
  { "new-panel", activate_new_panel },
  { "duplicate-panel", activate_duplicate_panel, "u" },
  { "add-instrument", activate_add_instrument, "s" },
  { "use-symbol", activate_use_symbol, "s" },
  { "import-svg", activate_import_svg },
  { "replace-svg", activate_import_svg, "u" },
  { "export-svg", activate_export_svg, "u" },
  { "choose-image", activate_choose_image, "(us)" },
  { "add-alarm", activate_add_alarm, "s" },
  { NULL },
};
