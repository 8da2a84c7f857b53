/* The pointer and the keyboard on the timeline's strip. */
#include "canvas/fb-upset-text.h"
#include "ui/timeline/fb-timeline-private.h"
#include "widgets-lib/fb-axis.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define REACH 4 /* of a click that is no drag */
#define ZOOM_STEP 1.25
#define PAN_STEP 0.1
#define PIXELS_PER_CLICK 30 /* of the wheel, on a touchpad */
#define KEY_PARTS 120       /* of the span, about one of which an arrow key moves */
#define PAGE_KEYS 10
#define TIP_LINES 8

/* An alarm is there once its frame has run. All else is about to be done, so that taking over undoes it. */
static gint64
get_moment_us (FbTimeline *self, const FbStripMark *mark)
{
  return mark->first_us + (mark->lane == FB_LANE_ALARMS ? fb_timeline_get_step_us (self) : 0);
}

static gint64
get_time_us (FbTimeline *self, double x)
{
  return fb_strip_get_time_us (&self->strip, x, fb_timeline_get_step_us (self));
}

/* ---- The pointer ---- */

static void
on_motion (FbTimeline *self, double x, double y)
{
  FbStripMark mark;

  self->pointer_x = x;
  gtk_widget_set_cursor_from_name (
      self->area, self->drag.has_moved                                                    ? "col-resize"
                  : fb_strip_find_mark (&self->strip, (FbPoint){ x, y }, &mark)           ? "pointer"
                  : fabs (fb_strip_get_x (&self->strip, self->strip.now_us) - x) <= REACH ? "col-resize"
                                                                                          : NULL);
}

static void
on_drag_begin (FbTimeline *self, double x, double y)
{
  gtk_widget_grab_focus (self->area);
  self->drag.start = (FbPoint){ x, y };
  self->drag.is_on = x >= fb_strip_get_plot (&self->strip).x - FB_STRIP_MARK_WIDTH;
}

static void
on_drag_update (FbTimeline *self, double dx)
{
  self->drag.has_moved |= self->drag.is_on && fabs (dx) > REACH;
  if (self->drag.has_moved)
    fb_timeline_go (self, self->strip.branch, get_time_us (self, self->drag.start.x + dx));
}

static void
on_drag_end (FbTimeline *self, double dx)
{
  gboolean is_click = !self->drag.has_moved;
  gint64 time_us = get_time_us (self, self->drag.start.x + (is_click ? 0 : dx));
  FbStripMark mark;
  FbFork fork;

  if (!self->drag.is_on)
    return;
  self->drag.is_on = self->drag.has_moved = FALSE;
  if (is_click && fb_strip_find_mark (&self->strip, self->drag.start, &mark))
    fb_timeline_go (self, self->strip.branch, get_moment_us (self, &mark));
  else if (is_click && fb_strip_find_fork (&self->strip, self->drag.start, &fork) && time_us > fork.shared_us)
    fb_timeline_go (self, fork.branch->id, time_us);
  else
    fb_timeline_go (self, self->strip.branch, time_us);
}

static gboolean
on_scroll (FbTimeline *self, double dx, double dy, GtkEventControllerScroll *wheel)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (wheel));
  double unit = gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_PER_CLICK;
  double span_us = (double) self->strip.span_us;

  if (fabs (dx) > fabs (dy) || (state & GDK_SHIFT_MASK))
    fb_timeline_show (self, (double) self->strip.from_us + (dx + dy) / unit * PAN_STEP * span_us, span_us);
  else
    fb_timeline_zoom (self, pow (ZOOM_STEP, dy / unit),
                      fb_strip_get_time_us (&self->strip, self->pointer_x, 1));
  return TRUE;
}

/* ---- Tooltips. A mark's words are asked for when it is pointed at. ---- */

void
fb_timeline_forget_tip (FbTimeline *self)
{
  g_cancellable_cancel (self->tip.asking);
  g_clear_object (&self->tip.asking);
  g_clear_pointer (&self->tip.text, g_free);
  self->tip.mark.count = 0;
}

static char *
describe_entries (FbTimeline *self, GVariant *answer)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GVariantIter) entries = NULL;
  const char *line, *detail;
  gint64 time_us;
  guint n_more;

  g_variant_get (answer, "(ua" FB_ENTRY_TYPE ")", &n_more, &entries);
  for (; g_variant_iter_next (entries, "(x&s&s)", &time_us, &line, &detail); n_more--)
    {
      g_autofree char *clock = fb_format_clock (time_us, 1);
      g_autofree char *words = self->tip.mark.lane == FB_LANE_UPSETS
                                   ? fb_upset_tell (fb_session_get_model (self->session), line)
                                   : g_strdup (line);

      g_string_append_printf (text, "%s%s  %s", text->len > 0 ? "\n" : "", clock, words);
      if (*detail != '\0')
        g_string_append_printf (text, " (%s)", detail);
    }
  if (n_more > 0)
    g_string_append_printf (g_string_append_c (text, '\n'),
                            g_dngettext (GETTEXT_PACKAGE, "and %d more", "and %d more", n_more),
                            (int) n_more);
  return g_string_free (text, FALSE);
}

static void
on_entries (GObject *session, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GVariant) answer = fb_session_ask_finish (FB_SESSION (session), result, NULL);
  FbTimeline *self = user_data;

  if (answer == NULL)
    return;
  self->tip.text = describe_entries (self, answer);
  gtk_widget_trigger_tooltip_query (self->area);
}

static gboolean
on_tooltip (FbTimeline *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  FbStripMark mark;
  FbFork fork;

  if (by_keyboard || self->drag.is_on)
    return FALSE;
  if (fb_strip_find_fork (&self->strip, (FbPoint){ x, y }, &fork))
    {
      g_autofree char *text = fb_branch_info_describe (fork.branch);

      gtk_tooltip_set_text (tooltip, text);
      return TRUE;
    }
  if (!fb_strip_find_mark (&self->strip, (FbPoint){ x, y }, &mark))
    return FALSE;

  if (mark.lane != self->tip.mark.lane || mark.first_us != self->tip.mark.first_us ||
      mark.count != self->tip.mark.count)
    {
      fb_timeline_forget_tip (self);
      self->tip.mark = mark;
      self->tip.asking = g_cancellable_new ();
      fb_session_ask (self->session, FB_ASK_ENTRIES,
                      g_variant_new ("(uxxi)", mark.lane, mark.first_us, mark.last_us + 1, TIP_LINES),
                      self->tip.asking, on_entries, self);
    }
  gtk_tooltip_set_text (tooltip, self->tip.text);
  return self->tip.text != NULL;
}

/* ---- The keyboard ---- */

/* The nearest mark that way, among those that have been asked for; else the end of the run. */
static gint64
find_next_moment_us (FbTimeline *self, int way)
{
  gint64 nearest_us = way > 0 ? FB_MAX_TIME_US : 0;

  for (guint i = 0; i < self->strip.marks->len; i++)
    {
      gint64 time_us = get_moment_us (self, &g_array_index (self->strip.marks, FbStripMark, i));

      if ((time_us - self->strip.now_us) * way > 0 && (nearest_us - time_us) * way > 0)
        nearest_us = time_us;
    }
  return nearest_us;
}

static const char *
find_action (guint key)
{
  static const struct
  {
    guint key;
    const char *action;
  } keys[] = {
    { GDK_KEY_space, "timeline.replay" },         { GDK_KEY_End, "timeline.live" },
    { GDK_KEY_b, "timeline.bookmark" },           { GDK_KEY_0, "timeline.fit" },
    { GDK_KEY_plus, "timeline.zoom-in" },         { GDK_KEY_equal, "timeline.zoom-in" },
    { GDK_KEY_KP_Add, "timeline.zoom-in" },       { GDK_KEY_minus, "timeline.zoom-out" },
    { GDK_KEY_KP_Subtract, "timeline.zoom-out" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i].key == gdk_keyval_to_lower (key))
      return keys[i].action;
  return NULL;
}

static gboolean
on_key (FbTimeline *self, guint key, guint code, GdkModifierType state)
{
  int way = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int n_keys = way + PAGE_KEYS * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
  gint64 step_us = fb_timeline_get_step_us (self);

  if ((state & GDK_ALT_MASK) || ((state & GDK_CONTROL_MASK) && way == 0))
    return FALSE;
  if (!(state & GDK_SHIFT_MASK))
    step_us *= MAX (fb_time_axis_get_step ((double) self->strip.span_us / KEY_PARTS) / step_us, 1);

  if (state & GDK_CONTROL_MASK)
    fb_timeline_go (self, self->strip.branch, find_next_moment_us (self, way));
  else if (n_keys != 0 || key == GDK_KEY_Home)
    fb_timeline_go (self, self->strip.branch, n_keys != 0 ? self->strip.now_us + n_keys * step_us : 0);
  else if (find_action (key) != NULL)
    gtk_widget_activate_action (self->area, find_action (key), NULL);
  else
    return FALSE;
  return TRUE;
}

/* Returns @controller. */
static gpointer
add (FbTimeline *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_object (controller, signal, handler, self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (self->area, controller);
  return controller;
}

void
fb_timeline_add_input (FbTimeline *self)
{
  GtkGesture *drag = add (self, gtk_gesture_drag_new (), "drag-begin", G_CALLBACK (on_drag_begin));

  g_signal_connect_object (drag, "drag-update", G_CALLBACK (on_drag_update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (drag, "drag-end", G_CALLBACK (on_drag_end), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->area, "query-tooltip", G_CALLBACK (on_tooltip), self);
  add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  add (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
       G_CALLBACK (on_scroll));
}
