/* The actions that lead into the Model workspace. */
#include "ui/fb-window-private.h"
#include "ui/lessons/fb-lesson-pane.h"
#include "ui/links/fb-links-page.h"

#include "ui/export/fb-export-dialog.h"
#include "ui/fb-group-dialog.h"
#include "ui/fb-outline.h"
#include "ui/fb-paste-dialog.h"
#include "ui/fb-sheet-dialogs.h"

#include <glib/gi18n-lib.h>

static const FbModel *
get_model (FbWindow *self)
{
  return fb_session_get_model (self->session);
}

static FbPageView *
get_view (FbWindow *self)
{
  return fb_model_workspace_get_view (self->workspace);
}

static FbSurface *
get_surface (FbWindow *self)
{
  return fb_page_view_get_surface (get_view (self));
}

static FbPanes *
get_panes (FbWindow *self)
{
  return fb_model_workspace_get_panes (self->workspace);
}

static const FbItem *
require_item (FbWindow *self, GVariant *id)
{
  const FbItem *item = fb_model_get (get_model (self), g_variant_get_uint32 (id));

  if (!item)
    fb_window_toast (self, _ ("That item has been deleted"));
  return item;
}

/* ---- Going somewhere ---- */

static void
activate_search_palette (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_model_workspace_focus_palette (FB_WINDOW (self)->workspace);
}

static void
activate_show_sheets (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_model_workspace_focus_sheets (FB_WINDOW (self)->workspace);
}

static void
activate_show_diagram (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_grab_focus (GTK_WIDGET (FB_WINDOW (self)->workspace));
}

static void
activate_show_item (GSimpleAction *action, GVariant *id, gpointer self)
{
  const FbItem *item = require_item (self, id);

  if (item && (item->kind == FB_ITEM_MALFUNCTION || item->kind == FB_ITEM_EFFECT))
    fb_malfunction_editor_present (self, FB_WINDOW (self)->session, item->id);
  else if (item && fb_item_is_for_training (item))
    fb_lesson_editor_present (self, FB_WINDOW (self)->session, item->id);
  else if (item && (item->kind == FB_ITEM_LINK || item->kind == FB_ITEM_MAP))
    fb_links_page_present (self, FB_WINDOW (self)->session, item->id);
  else if (item)
    fb_model_workspace_show_item (FB_WINDOW (self)->workspace, item);
}

static void
activate_open_page (GSimpleAction *action, GVariant *ids, gpointer self)
{
  FbPage page;

  g_variant_get (ids, "(uu)", &page.sheet, &page.instance);
  if (fb_page_exists (get_model (self), page))
    fb_model_workspace_open_page (FB_WINDOW (self)->workspace, page);
}

static void
activate_open_instance (GSimpleAction *action, GVariant *id, gpointer self)
{
  const FbItem *item = require_item (self, id);

  if (item && fb_item_is_instance (item))
    fb_model_workspace_open_instance (FB_WINDOW (self)->workspace, item);
}

static void
activate_go_up (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FbPage page = fb_page_view_get_page (get_view (self));

  if (page.instance != 0)
    fb_model_workspace_show_item (FB_WINDOW (self)->workspace,
                                  fb_model_get (get_model (self), page.instance));
}

static void
activate_close_tab (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (!fb_page_tabs_close (fb_model_workspace_get_tabs (FB_WINDOW (self)->workspace)))
    fb_window_close_project (self);
}

/* ---- The panes ---- */

static void
activate_show_pane (GSimpleAction *action, GVariant *name, gpointer self)
{
  fb_panes_show (get_panes (self), g_variant_get_string (name, NULL));
}

static void
activate_new_chart (GSimpleAction *action, GVariant *list, gpointer self)
{
  g_autofree const char **tags = g_variant_get_strv (list, NULL);

  fb_panes_chart_tags (get_panes (self), tags, g_action_get_name (G_ACTION (action)) + strlen ("new-"));
}

static void
activate_trend_tag (GSimpleAction *action, GVariant *tag, gpointer self)
{
  fb_panes_trend_tag (get_panes (self), g_variant_get_string (tag, NULL));
}

static void
activate_watch_tag (GSimpleAction *action, GVariant *tag, gpointer self)
{
  fb_panes_watch_tag (get_panes (self), g_variant_get_string (tag, NULL));
}

static void
activate_where_used (GSimpleAction *action, GVariant *name, gpointer self)
{
  fb_panes_where_used (get_panes (self), g_variant_get_string (name, NULL));
}

static void
activate_list_modules (GSimpleAction *action, GVariant *algorithm, gpointer self)
{
  fb_panes_list_modules (get_panes (self), g_variant_get_string (algorithm, NULL));
}

/* ---- Blocks ---- */

static void
activate_add_module (GSimpleAction *action, GVariant *block, gpointer self)
{
  if (!FB_IS_DIAGRAM_VIEW (get_surface (self)))
    fb_model_workspace_open_page (FB_WINDOW (self)->workspace, fb_outline_get_first_page (get_model (self)));
  fb_page_view_add (get_view (self), g_variant_get_string (block, NULL));
}

/* So that a menu outside the diagram can name one of its actions. */
static void
activate_diagram (GSimpleAction *action, GVariant *name, gpointer self)
{
  fb_page_view_activate (get_view (self), g_variant_get_string (name, NULL));
}

static void
activate_make_composite (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (FB_IS_DIAGRAM_VIEW (get_surface (self)))
    fb_ask_make_composite (FB_DIAGRAM_VIEW (get_surface (self)));
  else
    fb_page_view_activate (get_view (self), "make-symbol");
}

static void
activate_paste_replace (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  fb_ask_paste_replacing (get_surface (self), fb_page_view_get_page (get_view (self)).sheet);
}

/* With no @sheet, it asks which. */
static void
activate_move_to_sheet (GSimpleAction *action, GVariant *sheet, gpointer data)
{
  FbWindow *self = data;
  g_autoptr (GArray) ids = fb_page_view_dup_selection (get_view (self));

  if (ids->len == 0 || !FB_IS_DIAGRAM_VIEW (get_surface (self)))
    fb_window_toast (self, _ ("First select the blocks to move"));
  else if (fb_model_get (get_model (self), g_array_index (ids, FbId, 0))->scope != FB_SCOPE_PLANT)
    fb_window_toast (self, _ ("Blocks leave a composite by Cut and Paste"));
  else if (sheet)
    fb_move_to_sheet (GTK_WINDOW (self), self->session, ids, g_variant_get_uint32 (sheet));
  else
    fb_ask_move (GTK_WINDOW (self), self->session, ids);
}

/* ---- Sheets and composites ---- */

static void
activate_new_sheet (GSimpleAction *action, GVariant *above, gpointer self)
{
  if (!above || require_item (self, above))
    fb_ask_new_sheet (self, FB_WINDOW (self)->session, above ? g_variant_get_uint32 (above) : 0);
}

static void
activate_rename_page (GSimpleAction *action, GVariant *id, gpointer self)
{
  const FbItem *item = fb_model_get (get_model (self), g_variant_get_uint32 (id));

  if (item)
    fb_ask_rename_page (self, FB_WINDOW (self)->session, item);
}

static void
activate_delete_page (GSimpleAction *action, GVariant *id, gpointer self)
{
  const FbItem *item = fb_model_get (get_model (self), g_variant_get_uint32 (id));

  if (item)
    fb_ask_delete_page (self, FB_WINDOW (self)->session, item);
}

static GArray *
list_one (const FbItem *item)
{
  return g_array_append_val (g_array_new (FALSE, FALSE, sizeof (FbId)), item->id);
}

static void
activate_move_sheet (GSimpleAction *action, GVariant *id, gpointer self)
{
  const FbItem *sheet = require_item (self, id);
  g_autoptr (GArray) ids = sheet ? list_one (sheet) : NULL;

  if (ids)
    fb_ask_move (self, FB_WINDOW (self)->session, ids);
}

static void
activate_nest_sheet (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (GArray) ids = NULL;
  const char *name;
  FbId above;

  g_variant_get (parameter, "(&su)", &name, &above);
  if (!fb_model_find (get_model (self), name))
    return;
  ids = list_one (fb_model_find (get_model (self), name));
  fb_move_to_sheet (self, FB_WINDOW (self)->session, ids, above);
}

static void
activate_export_sheets (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  FbPage page = fb_page_view_get_page (get_view (self));

  if (fb_page_is_panel (get_model (self), page))
    page = fb_outline_get_first_page (get_model (self));
  fb_export_dialog_present (self, FB_WINDOW (self)->session, page);
}

const GActionEntry fb_window_model_actions[] = {
  { "search-palette", activate_search_palette },
  { "show-sheets", activate_show_sheets },
  { "show-diagram", activate_show_diagram },
  { "show-item", activate_show_item, "u" },
  { "open-page", activate_open_page, "(uu)" },
  { "open-instance", activate_open_instance, "u" },
  { "go-up", activate_go_up },
  { "close-tab", activate_close_tab },
  { "show-pane", activate_show_pane, "s" },
  { "new-trend", activate_new_chart, "as" },
  { "new-bars", activate_new_chart, "as" },
  { "trend-tag", activate_trend_tag, "s" },
  { "watch-tag", activate_watch_tag, "s" },
  { "where-used", activate_where_used, "s" },
  { "list-modules", activate_list_modules, "s" },
  { "add-module", activate_add_module, "s" },
  { "diagram", activate_diagram, "s" },
  { "make-composite", activate_make_composite },
  { "paste-replace", activate_paste_replace },
  { "move-to-sheet", activate_move_to_sheet, "u" },
  { "choose-sheet", activate_move_to_sheet },
  { "new-sheet", activate_new_sheet },
  { "new-sheet-under", activate_new_sheet, "u" },
  { "rename-page", activate_rename_page, "u" },
  { "delete-page", activate_delete_page, "u" },
  { "move-sheet", activate_move_sheet, "u" },
  { "nest-sheet", activate_nest_sheet, "(su)" },
  { "export-sheets", activate_export_sheets },
  { NULL },
};
