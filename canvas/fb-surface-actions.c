/* The actions of every surface, and their keys. */
#include "canvas/fb-arrange.h"
#include "canvas/fb-surface-private.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.25
#define KEY_PAN 60 /* pixels */
#define LONG_NUDGE 5

/* ---- Editing ---- */

static void
copy (FbSurface *self, int unused)
{
  fb_surface_copy (self);
}

static void
delete_selection (FbSurface *self, int unused)
{
  FB_SURFACE_GET_CLASS (self)->delete_selection (self);
}

static void
cut (FbSurface *self, int unused)
{
  if (g_hash_table_size (fb_surface_get_selection (self)) == 0)
    return;
  fb_surface_copy (self);
  FB_SURFACE_GET_CLASS (self)->delete_selection (self);
}

static void
paste (FbSurface *self, int unused)
{
  fb_surface_paste (self, NULL, NULL);
}

static void
duplicate (FbSurface *self, int unused)
{
  fb_surface_duplicate (self);
}

/* ---- Selection and zoom ---- */

static void
select_all (FbSurface *self, int unused)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  FB_SURFACE_GET_CLASS (self)->find (self, FB_SURFACE_GET_CLASS (self)->get_extent (self), ids);
  fb_surface_select (self, (FbId *) ids->data, ids->len);
}

static void
escape (FbSurface *self, int unused)
{
  if (fb_surface_get_private (self)->gesture != FB_GESTURE_NONE)
    fb_surface_cancel_gesture (self);
  else
    {
      fb_surface_select (self, NULL, 0);
      FB_SURFACE_GET_CLASS (self)->deselect (self);
    }
}

static void
activate_item (FbSurface *self, int unused)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);

  if (ids->len == 1)
    g_signal_emit_by_name (self, "item-activated", g_array_index (ids, FbId, 0));
}

/* In the order in which they were made, so that the keyboard reaches every item. */
static void
select_neighbour (FbSurface *self, int step)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);
  gint64 n_ids = fb_model_get_next_id (fb_session_get_model (fb_surface_get_session (self)));
  gint64 from = ids->len > 0 ? g_array_index (ids, FbId, 0) : 0;
  FbPlacement placement;

  for (gint64 i = 1; i < n_ids; i++)
    {
      FbId id = (FbId) ((from + n_ids + i * step) % n_ids);

      if (fb_surface_measure (self, id, &placement))
        {
          fb_surface_select (self, &id, 1);
          fb_surface_show (self, placement.bounds, FB_LEAST_ZOOM);
          return;
        }
    }
}

static void
show_menu (FbSurface *self, int unused)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);
  FbPoint corner;
  FbRect bounds = fb_surface_measure_all (self, (FbId *) ids->data, ids->len, &corner);
  FbRect area = fb_viewport_get_area (fb_surface_get_viewport (self));
  FbPoint inside = { corner.x + 2 * FB_GRID_STEP, corner.y + FB_GRID_STEP };

  fb_surface_show_menu (
      self, !fb_rect_is_empty (bounds) && fb_rect_contains (area, inside) ? inside : fb_rect_centre (area));
}

/* By @steps, or with none to 100 %. */
static void
zoom (FbSurface *self, int steps)
{
  fb_surface_zoom (self, steps ? fb_surface_get_viewport (self)->zoom * pow (ZOOM_STEP, steps) : 1);
}

static void
zoom_to_fit (FbSurface *self, int unused)
{
  fb_surface_get_private (self)->least_fit = 0;
  fb_surface_fit (self);
}

static const FbSurfaceAction ACTIONS[] = {
  { "cut", cut, "<Control>x" },
  { "copy", copy, "<Control>c" },
  { "paste", paste, "<Control>v" },
  { "duplicate", duplicate, "<Control>d" },
  { "delete", delete_selection, "BackSpace KP_Delete Delete" },
  { "select-all", select_all, "<Control>a" },
  { "select-next", select_neighbour, "Page_Down", 1 },
  { "select-previous", select_neighbour, "Page_Up", -1 },
  { "escape", escape, "Escape" },
  { "activate", activate_item, "KP_Enter Return" },
  { "menu", show_menu, "<Shift>F10 Menu" },
  { "zoom-in", zoom, "<Control>KP_Add <Control>equal <Control>plus", 1 },
  { "zoom-out", zoom, "<Control>KP_Subtract <Control>minus", -1 },
  { "zoom-reset", zoom, "<Control>0" },
  { "zoom-fit", zoom_to_fit, "<Control>9" },
};

static const struct
{
  FbSurfaceAction action;
  const char *label;
} ARRANGEMENTS[] = {
  { { "align-left", fb_surface_arrange, NULL, FB_ARRANGE_START }, N_ ("Align Left Edges") },
  { { "align-centre", fb_surface_arrange, NULL, FB_ARRANGE_MIDDLE }, N_ ("Centre in a Column") },
  { { "align-right", fb_surface_arrange, NULL, FB_ARRANGE_END }, N_ ("Align Right Edges") },
  { { "align-top", fb_surface_arrange, NULL, FB_ARRANGE_START + FB_UPRIGHT }, N_ ("Align Top Edges") },
  { { "align-middle", fb_surface_arrange, NULL, FB_ARRANGE_MIDDLE + FB_UPRIGHT }, N_ ("Centre in a Row") },
  { { "align-bottom", fb_surface_arrange, NULL, FB_ARRANGE_END + FB_UPRIGHT }, N_ ("Align Bottom Edges") },
  { { "distribute-across", fb_surface_arrange, NULL, FB_ARRANGE_SPREAD }, N_ ("Distribute Across") },
  { { "distribute-down", fb_surface_arrange, NULL, FB_ARRANGE_SPREAD + FB_UPRIGHT }, N_ ("Distribute Down") },
};

GMenu *
fb_surface_create_arrange_menu (const char *prefix, guint n_selected)
{
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (ARRANGEMENTS); i++)
    {
      g_autofree char *name = g_strconcat (prefix, ".", ARRANGEMENTS[i].action.name, NULL);

      if (n_selected > (ARRANGEMENTS[i].action.argument % FB_UPRIGHT == FB_ARRANGE_SPREAD ? 2 : 1))
        g_menu_append (menu, _ (ARRANGEMENTS[i].label), name);
    }
  return menu;
}

/* ---- Installing ---- */

/* GTK gives an action no data of its own, so that is kept on the type, under the action's name. */
static void
run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const FbSurfaceAction *action = g_type_get_qdata (G_OBJECT_TYPE (widget), g_quark_from_string (name));

  if (fb_surface_get_session (FB_SURFACE (widget)))
    action->run (FB_SURFACE (widget), action->argument);
}

static void
install (GtkWidgetClass *widget_class, const char *prefix, const FbSurfaceAction *action)
{
  g_autofree char *name = g_strconcat (prefix, ".", action->name, NULL);
  g_auto (GStrv) keys = g_strsplit (action->keys ? action->keys : "", " ", -1);

  g_type_set_qdata (G_TYPE_FROM_CLASS (widget_class), g_quark_from_string (name), (gpointer) action);
  gtk_widget_class_install_action (widget_class, name, NULL, run_action);
  for (int k = 0; keys[k]; k++)
    {
      g_autoptr (GtkShortcut) shortcut =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[k]), gtk_named_action_new (name));

      gtk_widget_class_add_shortcut (widget_class, shortcut);
    }
}

static void
submit (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fb_surface_submit (FB_SURFACE (widget), g_variant_get_string (parameter, NULL));
}

/* Nudges the selection, or pans if there is none. */
static gboolean
on_arrow (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  FbSurface *self = FB_SURFACE (widget);
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  int across, down;

  g_variant_get (arguments, "(ii)", &across, &down);
  if (!gtk_widget_is_focus (widget) || priv->reach == FB_REACH_NONE)
    return GDK_EVENT_PROPAGATE;

  if (g_hash_table_size (priv->selection) == 0 || priv->reach != FB_REACH_EDIT)
    fb_viewport_pan (&priv->viewport, across * KEY_PAN, down * KEY_PAN);
  else if (priv->gesture == FB_GESTURE_NONE)
    fb_surface_nudge (self, (FbPoint){ across * FB_GRID_STEP, down * FB_GRID_STEP });
  gtk_widget_queue_draw (widget);
  return GDK_EVENT_STOP;
}

void
fb_surface_class_install_actions (FbSurfaceClass *klass, const char *prefix, const FbSurfaceAction *more,
                                  guint n_more)
{
  static const struct
  {
    guint key;
    int across, down;
  } ARROWS[] = {
    { GDK_KEY_Left, -1, 0 }, { GDK_KEY_Right, 1, 0 }, { GDK_KEY_Up, 0, -1 }, { GDK_KEY_Down, 0, 1 }
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_autofree char *submit_name = g_strconcat (prefix, ".submit", NULL);
  g_autofree char *overview_name = g_strconcat (prefix, ".show-overview", NULL);

  gtk_widget_class_install_action (widget_class, submit_name, "s", submit);
  gtk_widget_class_install_property_action (widget_class, overview_name, "show-overview");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_m, 0, overview_name, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (ACTIONS); i++)
    install (widget_class, prefix, &ACTIONS[i]);
  for (guint i = 0; i < G_N_ELEMENTS (ARRANGEMENTS); i++)
    install (widget_class, prefix, &ARRANGEMENTS[i].action);
  for (guint i = 0; i < n_more; i++)
    install (widget_class, prefix, &more[i]);

  for (guint i = 0; i < G_N_ELEMENTS (ARROWS); i++)
    {
      gtk_widget_class_add_binding (widget_class, ARROWS[i].key, 0, on_arrow, "(ii)", ARROWS[i].across,
                                    ARROWS[i].down);
      gtk_widget_class_add_binding (widget_class, ARROWS[i].key, GDK_SHIFT_MASK, on_arrow, "(ii)",
                                    ARROWS[i].across * LONG_NUDGE, ARROWS[i].down * LONG_NUDGE);
    }
}

/* A menu item that carries its command is left out where that would be an edit. */
static gboolean
is_within (const char *action, FbReach reach)
{
  static const char *const harmless[] = { ".copy", ".escape", ".activate", ".menu", ".submit", NULL };
  const char *name = strchr (action, '.');

  if (reach == FB_REACH_EDIT || !name)
    return reach == FB_REACH_EDIT;
  if (g_str_has_prefix (name, ".zoom-"))
    return reach <= FB_REACH_LOOK;
  return reach == FB_REACH_SELECT &&
         (g_strv_contains (harmless, name) || g_str_has_prefix (name, ".select-") ||
          g_str_has_prefix (name, ".show-"));
}

gboolean
fb_surface_edits (FbSurface *self)
{
  return fb_surface_get_private (self)->reach == FB_REACH_EDIT;
}

void
fb_surface_set_reach (FbSurface *self, FbReach reach)
{
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  const GVariantType *parameter;
  const char *name, *property;
  GType owner;

  fb_surface_cancel_gesture (self);
  if (reach > FB_REACH_SELECT)
    fb_surface_select (self, NULL, 0);
  priv->viewport.fitted |= reach == FB_REACH_NONE || priv->reach == FB_REACH_NONE;
  priv->reach = reach;
  priv->space_held = FALSE;
  fb_surface_refit (self);

  for (guint i = 0;
       gtk_widget_class_query_action (GTK_WIDGET_GET_CLASS (self), i, &owner, &name, &parameter, &property);
       i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), name, is_within (name, reach));
}
