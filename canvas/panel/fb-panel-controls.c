/* The pointer and the keys while the controls work. Each control has an empty widget over it, which takes the
 * focus and gives it a name. */
#include "canvas/panel/fb-panel-view-private.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define PAGE_STEPS 10

const char *
fb_part_get_name (const FbInstrument *part)
{
  const FbInstrumentType *type = fb_instrument_get_descriptor (part);

  if (*fb_instrument_get_label (part))
    return fb_instrument_get_label (part);
  for (int i = 0; i < type->n_properties; i++)
    if (fb_instrument_get_binding (part, i))
      return fb_instrument_get_binding (part, i);
  return _ (type->title);
}

static gboolean
same_key (FbPartKey a, FbPartKey b)
{
  return a.id == b.id && a.index == b.index;
}

static FbPartKey
get_key (GtkWidget *control)
{
  const FbPartKey *key = control ? g_object_get_data (G_OBJECT (control), "fb-key") : NULL;

  return key ? *key : (FbPartKey){ 0 };
}

FbPartKey
fb_panel_view_get_focused (FbPanelView *self)
{
  return get_key (gtk_widget_get_focus_child (GTK_WIDGET (self)));
}

/* ---- Touches ---- */

/* A question waits for the release, which its popover would otherwise take. */
static void
touch (FbPanelView *self, FbPartKey key, FbTouch what)
{
  FbInstrument *part = fb_panel_view_get_part (self, key);
  FbOperation operation;

  if (!part)
    return;
  what.point = fb_instrument_to_face (part, what.point);
  operation = fb_instrument_operate (part, what);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (self->held.id && (operation.confirm || operation.kind == FB_OPERATION_ASK))
    self->asked = operation;
  else if (what.kind != FB_TOUCH_CANCEL)
    fb_panel_view_carry_out (self, key, operation);
}

static void
take_hold (FbPanelView *self, FbPartKey key, guint keyval, FbTouch what)
{
  self->held = key;
  self->held_key = keyval;
  touch (self, key, what);
}

/* Whatever has become of the instrument meanwhile, its button comes up. */
static void
end_hold (FbPanelView *self, FbTouch what)
{
  FbPartKey key = self->held;
  FbOperation asked = self->asked;

  self->held = (FbPartKey){ 0 };
  self->held_key = 0;
  self->asked = (FbOperation){ 0 };
  fb_panel_view_lift (self);
  touch (self, key, what);
  if (what.kind != FB_TOUCH_CANCEL && asked.kind != FB_OPERATION_NONE && self->scene)
    fb_panel_view_carry_out (self, key, asked);
}

void
fb_panel_view_let_go (FbPanelView *self)
{
  end_hold (self, (FbTouch){ FB_TOUCH_CANCEL });
  touch (self, fb_panel_view_get_focused (self), (FbTouch){ FB_TOUCH_CANCEL });
}

/* ---- The pointer ---- */

static FbPoint
get_point (FbPanelView *self, GtkGestureDrag *gesture)
{
  FbPoint start, offset;

  gtk_gesture_drag_get_start_point (gesture, &start.x, &start.y);
  gtk_gesture_drag_get_offset (gesture, &offset.x, &offset.y);
  return fb_viewport_to_sheet (fb_surface_get_viewport (FB_SURFACE (self)), fb_point_add (start, offset));
}

static void
on_drag_begin (FbPanelView *self, double x, double y, GtkGestureDrag *gesture)
{
  FbPoint point = get_point (self, gesture);
  FbPartKey key;

  if (!self->scene || self->mode == FB_PANEL_EDIT || fb_surface_is_busy (FB_SURFACE (self)))
    return;
  end_hold (self, (FbTouch){ FB_TOUCH_CANCEL });
  fb_surface_show_refusal (FB_SURFACE (self), NULL, point);
  self->outlined = 0;

  key = fb_panel_view_find_part (self, point, fb_instrument_is_operable);
  fb_panel_view_focus_control (self, key);
  if (key.id)
    take_hold (self, key, 0, (FbTouch){ FB_TOUCH_PRESS, point });
}

static void
on_drag_update (FbPanelView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  if (self->held.id && !self->held_key)
    touch (self, self->held, (FbTouch){ FB_TOUCH_DRAG, get_point (self, gesture) });
}

/* A gesture also ends when it is taken away, and then not with a release. */
static void
on_drag_end (FbPanelView *self, double dx, double dy, GtkGestureDrag *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  gboolean is_release = event && (gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE ||
                                  gdk_event_get_event_type (event) == GDK_TOUCH_END);

  if (self->held.id && !self->held_key)
    end_hold (self, (FbTouch){ is_release ? FB_TOUCH_RELEASE : FB_TOUCH_CANCEL, get_point (self, gesture) });
}

static void
on_drag_cancel (FbPanelView *self)
{
  if (!self->held_key)
    end_hold (self, (FbTouch){ FB_TOUCH_CANCEL });
}

/* ---- The keys ---- */

static int
count_steps (guint keyval)
{
  switch (keyval)
    {
    case GDK_KEY_Up:
    case GDK_KEY_Right:
      return 1;
    case GDK_KEY_Down:
    case GDK_KEY_Left:
      return -1;
    case GDK_KEY_Page_Up:
      return PAGE_STEPS;
    case GDK_KEY_Page_Down:
      return -PAGE_STEPS;
    default:
      return 0;
    }
}

static gboolean
on_key_pressed (FbPanelView *self, guint keyval, guint code, GdkModifierType held)
{
  FbPartKey key = fb_panel_view_get_focused (self);
  const FbInstrument *part = fb_panel_view_get_part (self, key);

  held &= gtk_accelerator_get_default_mod_mask ();
  if (!part)
    return GDK_EVENT_PROPAGATE;

  if (keyval == GDK_KEY_Escape && (self->held.id || fb_instrument_get_gesture (part)->open))
    fb_panel_view_let_go (self);
  else if (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && held == GDK_SHIFT_MASK))
    fb_surface_show_menu (FB_SURFACE (self), fb_rect_centre (fb_part_get_bounds (part)));
  else if (!held && (keyval == GDK_KEY_space || keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter))
    {
      if (!self->held.id)
        take_hold (self, key, keyval, (FbTouch){ FB_TOUCH_KEY_PRESS });
    }
  else if (!held && count_steps (keyval))
    {
      if (!self->held.id)
        touch (self, key, (FbTouch){ FB_TOUCH_STEP, .steps = count_steps (keyval) });
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_key_released (FbPanelView *self, guint keyval)
{
  if (self->held.id && keyval == self->held_key)
    end_hold (self, (FbTouch){ FB_TOUCH_KEY_RELEASE });
}

void
fb_panel_view_add_controllers (FbPanelView *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancel), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

/* ---- The widgets ---- */

static void
on_focus_changed (GtkWidget *control, GParamSpec *spec, FbPanelView *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (gtk_widget_has_focus (control))
    return;
  if (same_key (self->held, get_key (control)))
    end_hold (self, (FbTouch){ FB_TOUCH_CANCEL });
  else
    touch (self, get_key (control), (FbTouch){ FB_TOUCH_CANCEL });
}

static GtkWidget *
create_control (FbPanelView *self, FbPartKey key)
{
  GtkWidget *control = g_object_new (ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_BUTTON, "focusable",
                                     TRUE, "can-target", FALSE, NULL);

  g_object_set_data_full (G_OBJECT (control), "fb-key", g_memdup2 (&key, sizeof key), g_free);
  g_signal_connect (control, "notify::has-focus", G_CALLBACK (on_focus_changed), self);
  gtk_widget_set_parent (control, GTK_WIDGET (self));
  return control;
}

static void
remove_control (gpointer control, gpointer self)
{
  g_signal_handlers_disconnect_by_data (control, self);
  if (gtk_widget_is_focus (control))
    gtk_widget_grab_focus (self);
  gtk_widget_unparent (control);
}

static GtkWidget *
take_control (GPtrArray *controls, FbPartKey key)
{
  for (guint i = 0; i < controls->len; i++)
    if (same_key (get_key (controls->pdata[i]), key))
      return g_ptr_array_steal_index (controls, i);
  return NULL;
}

/* By their top edges, and then from the left. */
static int
compare_places (gconstpointer a, gconstpointer b, gpointer self)
{
  FbRect one = fb_part_get_bounds (fb_panel_view_get_part (self, get_key (*(GtkWidget **) a)));
  FbRect other = fb_part_get_bounds (fb_panel_view_get_part (self, get_key (*(GtkWidget **) b)));
  double ahead = fb_snap (one.y) != fb_snap (other.y) ? one.y - other.y : one.x - other.x;

  return (ahead > 0) - (ahead < 0);
}

void
fb_panel_view_renew_controls (FbPanelView *self)
{
  const GPtrArray *pieces =
      self->scene && self->mode != FB_PANEL_EDIT ? fb_panel_scene_get_pieces (self->scene) : NULL;
  g_autoptr (GPtrArray) old = self->controls;

  self->controls = g_ptr_array_new ();
  for (guint i = 0; pieces && i < pieces->len; i++)
    for (FbPartKey key = { ((FbPiece *) pieces->pdata[i])->id }; fb_panel_view_get_part (self, key);
         key.index++)
      {
        const FbInstrument *part = fb_panel_view_get_part (self, key);
        const FbInstrumentType *type = fb_instrument_get_descriptor (part);
        GtkWidget *control;

        if (!type->operate && !fb_instrument_get_binding (part, FB_COMMON_FACEPLATE))
          continue;
        if (!(control = take_control (old, key)))
          control = create_control (self, key);
        gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                        fb_part_get_name (part), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                        _ (type->title), -1);
        g_ptr_array_add (self->controls, control);
      }
  g_ptr_array_foreach (old, remove_control, self);
  g_ptr_array_sort_with_data (self->controls, compare_places, self);
  fb_panel_view_show_controls (self);
  if (self->controls->len > 0)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
fb_panel_view_show_controls (FbPanelView *self)
{
  const FbInstrument *held = fb_panel_view_get_part (self, self->held);

  if (self->held.id && !(held && fb_instrument_is_operable (held)))
    end_hold (self, (FbTouch){ FB_TOUCH_CANCEL });
  for (guint i = 0; i < self->controls->len; i++)
    gtk_widget_set_focusable (self->controls->pdata[i], fb_instrument_is_operable (fb_panel_view_get_part (
                                                            self, get_key (self->controls->pdata[i]))));
}

void
fb_panel_view_place_controls (FbPanelView *self)
{
  for (guint i = 0; i < self->controls->len; i++)
    {
      GtkWidget *control = self->controls->pdata[i];
      FbRect box =
          fb_viewport_to_widget (fb_surface_get_viewport (FB_SURFACE (self)),
                                 fb_part_get_bounds (fb_panel_view_get_part (self, get_key (control))));

      gtk_widget_measure (control, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_size_allocate (
          control,
          &(GtkAllocation){ (int) box.x, (int) box.y, (int) ceil (box.width), (int) ceil (box.height) }, -1);
    }
}

void
fb_panel_view_focus_control (FbPanelView *self, FbPartKey key)
{
  for (guint i = 0; i < self->controls->len; i++)
    if (same_key (get_key (self->controls->pdata[i]), key) &&
        gtk_widget_grab_focus (self->controls->pdata[i]))
      return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

gboolean
fb_panel_view_tab (FbPanelView *self, int step)
{
  guint from = step > 0 ? G_MAXUINT : self->controls->len;

  if (step < 0 && gtk_widget_is_focus (GTK_WIDGET (self)))
    return FALSE;
  g_ptr_array_find (self->controls, gtk_widget_get_focus_child (GTK_WIDGET (self)), &from);
  for (guint i = from + (guint) step; i < self->controls->len; i += (guint) step)
    if (gtk_widget_grab_focus (self->controls->pdata[i]))
      return TRUE;
  return FALSE;
}
