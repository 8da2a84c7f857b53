/* The actions of every surface, and their keys. */
#include "canvas/fb-surface-private.h"
#include "engine/commands/fb-clip.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.25
#define KEY_PAN 60 /* pixels */
#define LONG_NUDGE 5
#define PASTE_ROOM 80

/* ---- Clipboard ---- */

/* Returns NULL if nothing is selected. */
static char *
dup_clip (FbSurface *self)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);

  if (ids->len == 0)
    return NULL;
  return fb_clip_copy (fb_session_get_model (fb_surface_get_session (self)), (FbId *) ids->data, ids->len);
}

/* The top left of the selection's positions, and its bounds. */
static FbRect
measure_selection (FbSurface *self, FbPoint *corner)
{
  g_autoptr (GArray) ids = fb_surface_dup_selection (self);
  FbRect all = { 0 }, bounds;
  FbPoint origin;

  *corner = (FbPoint){ INFINITY, INFINITY };
  for (guint i = 0; i < ids->len; i++)
    if (FB_SURFACE_GET_CLASS (self)->measure (self, g_array_index (ids, FbId, i), &origin, &bounds))
      {
        *corner = (FbPoint){ MIN (corner->x, origin.x), MIN (corner->y, origin.y) };
        all = fb_rect_union (all, bounds);
      }
  return all;
}

static void
add_clip (FbSurface *self, const char *clip, FbPoint corner, FbRect room, char **words)
{
  FbPoint shift = FB_SURFACE_GET_CLASS (self)->find_room (self, room);
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) names = NULL;
  g_autofree char *edit =
      fb_clip_paste (fb_session_get_model (fb_surface_get_session (self)), clip,
                     &(FbPasting){ fb_surface_get_private (self)->container, corner.x + shift.x,
                                   corner.y + shift.y, words ? words[0] : NULL, words ? words[1] : NULL },
                     &names, &error);

  if (edit)
    fb_surface_submit (self, edit, (const char *const *) names);
  else
    g_signal_emit_by_name (self, "refused", error->message);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (FbSurface) self = user_data;
  g_autofree char *clip = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  FbPoint spot = fb_surface_get_spot (self);

  if (!fb_surface_get_session (self))
    return;
  if (clip)
    add_clip (self, clip, spot, (FbRect){ spot.x, spot.y, PASTE_ROOM, PASTE_ROOM },
              g_object_get_data (G_OBJECT (self), "words"));
  else
    g_signal_emit_by_name (self, "refused", _ ("There is nothing to paste. Copy some blocks first."));
}

static void
copy (FbSurface *self)
{
  g_autofree char *clip = dup_clip (self);

  if (clip)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), clip);
}

static void
delete_selection (FbSurface *self)
{
  g_autofree char *edit = FB_SURFACE_GET_CLASS (self)->dup_deletion (self);

  fb_surface_submit (self, edit, NULL);
}

static void
cut (FbSurface *self)
{
  if (g_hash_table_size (fb_surface_get_selection (self)) == 0)
    return;
  copy (self);
  delete_selection (self);
}

void
fb_surface_paste (FbSurface *self, const char *find, const char *replace)
{
  g_object_set_data_full (G_OBJECT (self), "words",
                          find ? g_strdupv ((char *[]){ (char *) find, (char *) replace, NULL }) : NULL,
                          (GDestroyNotify) g_strfreev);
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL, on_clipboard_read,
                                 g_object_ref (self));
}

static void
paste (FbSurface *self)
{
  fb_surface_paste (self, NULL, NULL);
}

static void
duplicate (FbSurface *self)
{
  g_autofree char *clip = dup_clip (self);
  FbPoint corner;
  FbRect bounds = measure_selection (self, &corner);

  if (clip)
    add_clip (self, clip, corner, bounds, NULL);
}

/* ---- Selection and zoom ---- */

static void
select_all (FbSurface *self)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (FbId));

  FB_SURFACE_GET_CLASS (self)->find (self, FB_SURFACE_GET_CLASS (self)->get_extent (self), ids);
  fb_surface_select (self, (FbId *) ids->data, ids->len);
}

static void
escape (FbSurface *self)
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
activate_item (FbSurface *self)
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
  FbPoint origin;
  FbRect bounds;

  for (gint64 i = 1; i < n_ids; i++)
    {
      FbId id = (FbId) ((from + n_ids + i * step) % n_ids);

      if (FB_SURFACE_GET_CLASS (self)->measure (self, id, &origin, &bounds))
        {
          fb_surface_select (self, &id, 1);
          fb_surface_show (self, bounds, FB_LEAST_ZOOM);
          return;
        }
    }
}

static void
select_next (FbSurface *self)
{
  select_neighbour (self, 1);
}

static void
select_previous (FbSurface *self)
{
  select_neighbour (self, -1);
}

static void
show_menu (FbSurface *self)
{
  FbPoint corner;
  FbRect bounds = measure_selection (self, &corner);
  FbRect area = fb_viewport_get_area (fb_surface_get_viewport (self));
  FbPoint inside = { corner.x + 2 * FB_GRID, corner.y + FB_GRID };

  fb_surface_show_menu (
      self, !fb_rect_is_empty (bounds) && fb_rect_contains (area, inside) ? inside : fb_rect_centre (area));
}

static void
zoom_in (FbSurface *self)
{
  fb_surface_zoom (self, fb_surface_get_viewport (self)->zoom * ZOOM_STEP);
}

static void
zoom_out (FbSurface *self)
{
  fb_surface_zoom (self, fb_surface_get_viewport (self)->zoom / ZOOM_STEP);
}

static void
zoom_reset (FbSurface *self)
{
  fb_surface_zoom (self, 1);
}

static const struct
{
  const char *name;
  void (*run) (FbSurface *self);
  const char *keys;
} ACTIONS[] = {
  { "cut", cut, "<Control>x" },
  { "copy", copy, "<Control>c" },
  { "paste", paste, "<Control>v" },
  { "duplicate", duplicate, "<Control>d" },
  { "delete", delete_selection, "BackSpace KP_Delete Delete" },
  { "select-all", select_all, "<Control>a" },
  { "select-next", select_next, "Page_Down" },
  { "select-previous", select_previous, "Page_Up" },
  { "escape", escape, "Escape" },
  { "activate", activate_item, "KP_Enter Return" },
  { "menu", show_menu, "<Shift>F10 Menu" },
  { "zoom-in", zoom_in, "<Control>KP_Add <Control>equal <Control>plus" },
  { "zoom-out", zoom_out, "<Control>KP_Subtract <Control>minus" },
  { "zoom-reset", zoom_reset, "<Control>0" },
  { "zoom-fit", fb_surface_fit, "<Control>9" },
};

static void
run_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (guint i = 0; i < G_N_ELEMENTS (ACTIONS); i++)
    if (g_str_equal (strchr (name, '.') + 1, ACTIONS[i].name) && fb_surface_get_session (FB_SURFACE (widget)))
      ACTIONS[i].run (FB_SURFACE (widget));
}

static void
submit (GtkWidget *widget, const char *name, GVariant *parameter)
{
  fb_surface_submit (FB_SURFACE (widget), g_variant_get_string (parameter, NULL), NULL);
}

/* Nudges the selection, or pans if there is none. */
static gboolean
on_arrow (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  FbSurface *self = FB_SURFACE (widget);
  FbSurfacePrivate *priv = fb_surface_get_private (self);
  int across, down;

  g_variant_get (arguments, "(ii)", &across, &down);
  if (!gtk_widget_is_focus (widget))
    return GDK_EVENT_PROPAGATE;

  if (g_hash_table_size (priv->selection) == 0)
    fb_viewport_pan (&priv->viewport, across * KEY_PAN, down * KEY_PAN);
  else if (priv->gesture == FB_GESTURE_NONE)
    {
      fb_surface_begin_move (self);
      fb_surface_shift_move (self, (FbPoint){ across * FB_GRID, down * FB_GRID });
      fb_surface_end_move (self, TRUE);
    }
  gtk_widget_queue_draw (widget);
  return GDK_EVENT_STOP;
}

void
fb_surface_class_install_actions (FbSurfaceClass *klass, const char *prefix)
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

  gtk_widget_class_install_action (widget_class, submit_name, "s", submit);

  for (guint i = 0; i < G_N_ELEMENTS (ACTIONS); i++)
    {
      g_autofree char *name = g_strconcat (prefix, ".", ACTIONS[i].name, NULL);
      g_auto (GStrv) keys = g_strsplit (ACTIONS[i].keys, " ", -1);

      gtk_widget_class_install_action (widget_class, name, NULL, run_action);
      for (int k = 0; keys[k]; k++)
        {
          g_autoptr (GtkShortcut) shortcut =
              gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[k]), gtk_named_action_new (name));

          gtk_widget_class_add_shortcut (widget_class, shortcut);
        }
    }

  for (guint i = 0; i < G_N_ELEMENTS (ARROWS); i++)
    {
      gtk_widget_class_add_binding (widget_class, ARROWS[i].key, 0, on_arrow, "(ii)", ARROWS[i].across,
                                    ARROWS[i].down);
      gtk_widget_class_add_binding (widget_class, ARROWS[i].key, GDK_SHIFT_MASK, on_arrow, "(ii)",
                                    ARROWS[i].across * LONG_NUDGE, ARROWS[i].down * LONG_NUDGE);
    }
}
