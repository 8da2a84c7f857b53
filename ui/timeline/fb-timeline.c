#include "canvas/fb-upset-text.h"
#include "ui/timeline/fb-timeline-private.h"
#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define SHORTEST_STEPS 20 /* in view */
#define LEAD_PART 0.2     /* of the span, left behind a playhead that turns the page */

G_DEFINE_FINAL_TYPE (FbTimeline, fb_timeline, GTK_TYPE_BOX)

gint64
fb_timeline_get_step_us (FbTimeline *self)
{
  return fb_model_get_settings (fb_session_get_model (self->session))->step_us;
}

/* ---- Showing ---- */

static char *
make_caption (FbTimeline *self)
{
  const char *action = "";
  gint64 time_us = -1, start_us, end_us;
  g_autofree char *clock = NULL;

  fb_strip_get_extent (&self->strip, &start_us, &end_us);
  if (!self->strip.is_replaying)
    return g_strdup (start_us < end_us ? _ ("Live. Drag the playhead to go back.")
                                       : _ ("Run the plant (F5) to record it."));
  if (self->strip.answer != NULL)
    g_variant_get (self->strip.answer, "(**x&s)", NULL, NULL, &time_us, &action);
  if (time_us < 0)
    return g_strdup (_ ("Replay. The trainee has not acted yet."));
  clock = fb_format_clock (time_us, 0);
  return g_strdup_printf ("%s  %s", clock, action);
}

static void
show_controls (FbTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  const FbStatus *status = fb_session_get_status (self->session);
  g_autofree char *caption = make_caption (self), *clock = fb_format_clock (self->strip.now_us, 1);
  g_autofree char *branch = g_strdup_printf (_ ("Branch %u"), status->branch);
  const char *verb = status->is_replaying && status->running ? _ ("Pause") : _ ("Replay");

  if (!g_str_equal (caption, gtk_label_get_text (self->caption)))
    {
      gtk_label_set_text (self->caption, caption);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->caption), caption);
    }
  (status->is_replaying ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self->caption),
                                                                                   "dim-label");
  if (g_strcmp0 (branch, gtk_menu_button_get_label (self->branch_button)) != 0)
    gtk_menu_button_set_label (self->branch_button, branch);
  if (g_strcmp0 (verb, gtk_button_get_label (self->replay_button)) != 0)
    gtk_button_set_label (self->replay_button, verb);

  /* The button's tooltip would hide the caption. */
  gtk_widget_set_has_tooltip (GTK_WIDGET (self->replay_button), !status->running);
  if (!status->running)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self->area), GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, clock,
                                    -1);

  gtk_widget_action_set_enabled (widget, "timeline.replay", status->is_replaying);
  gtk_widget_action_set_enabled (widget, "timeline.take-over", status->is_replaying);
  gtk_widget_action_set_enabled (widget, "timeline.live",
                                 status->is_replaying || status->branch != self->live_branch);
  gtk_widget_action_set_enabled (widget, "timeline.zoom-out", self->is_zoomed);
  gtk_widget_action_set_enabled (widget, "timeline.fit", self->is_zoomed);
}

static void
on_answer (GVariant *answer, gpointer user_data)
{
  FbTimeline *self = user_data;

  fb_strip_set_answer (&self->strip, answer);
  g_ptr_array_set_size (self->labels, 0);
  for (guint i = 0; i < self->strip.marks->len; i++)
    {
      FbStripMark *mark = &g_array_index (self->strip.marks, FbStripMark, i);

      if (mark->lane != FB_LANE_UPSETS || *mark->label == '\0')
        continue;
      g_ptr_array_add (self->labels, fb_upset_tell (fb_session_get_model (self->session), mark->label));
      mark->label = g_ptr_array_index (self->labels, self->labels->len - 1);
    }
  fb_timeline_update (self);
}

static void
stop_asking (FbTimeline *self)
{
  g_clear_pointer (&self->inquiry, fb_inquiry_free);
  g_clear_pointer (&self->request, g_variant_unref);
}

static void
ask (FbTimeline *self)
{
  g_autoptr (GVariant) request = g_variant_ref_sink (fb_strip_make_request (&self->strip));

  if (self->request != NULL && g_variant_equal (request, self->request))
    return;
  stop_asking (self);
  self->request = g_steal_pointer (&request);
  self->inquiry = fb_inquiry_new (self->session, FB_ASK_TIMELINE, self->request, on_answer, self);
}

/* A zoomed view turns the page when the playhead leaves it. One that was panned away stays while the plant
 * runs. */
static void
follow (FbTimeline *self, gint64 before_us)
{
  FbStrip *strip = &self->strip;
  gint64 to_us = strip->from_us + strip->span_us, start_us, end_us;
  gboolean was_in_view = before_us >= strip->from_us && before_us <= to_us;

  fb_strip_get_extent (strip, &start_us, &end_us);
  if (!self->is_zoomed)
    fb_strip_fit (strip);
  else if (strip->now_us != before_us && (strip->now_us < strip->from_us || strip->now_us > to_us) &&
           (was_in_view || !fb_session_get_status (self->session)->running))
    strip->from_us = MAX (strip->now_us - (gint64) ((double) strip->span_us * LEAD_PART), start_us);
}

/* A replay that comes to the end of an old branch leaves the plant live there, but the way back stays open.
 */
static void
note_live_branch (FbTimeline *self, const FbStatus *status)
{
  const FbStatus *last = &self->last_status;
  gboolean has_run_on =
      !last->is_replaying && last->branch == status->branch && last->time_us < status->time_us;

  if (!status->is_replaying && (has_run_on || status->branch > self->live_branch))
    self->live_branch = status->branch;
  self->last_status = *status;
}

void
fb_timeline_update (FbTimeline *self)
{
  const FbStatus *status = fb_session_get_status (self->session);
  gint64 before_us = self->strip.now_us;

  /* Until the answer has a new branch, the picture of the old one stays. */
  gboolean is_known = fb_branches_find (self->strip.branches, status->branch) != NULL;

  note_live_branch (self, status);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (status->branch != self->strip.branch)
    fb_timeline_forget_tip (self);
  if (is_known)
    self->strip.branch = status->branch;
  self->strip.now_us = fb_seeker_get_time_us (self->seeker);
  self->strip.is_replaying = status->is_replaying;
  self->strip.width = gtk_widget_get_width (self->area);
  if (!self->drag.is_on && (is_known || self->strip.answer == NULL))
    follow (self, before_us);
  ask (self);
  show_controls (self);
  gtk_widget_queue_draw (self->area);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  FbTimeline *self = user_data;

  self->strip.width = width;
  fb_strip_draw (&self->strip, cr, adw_style_manager_get_dark (adw_style_manager_get_default ()));
}

/* ---- Moving ---- */

void
fb_timeline_go (FbTimeline *self, guint branch, gint64 time_us)
{
  const FbStatus *status = fb_session_get_status (self->session);
  const FbBranchInfo *tip = fb_branches_find (self->strip.branches, branch);
  gboolean is_live = branch == status->branch && !status->is_replaying;
  gint64 end_us;

  if (tip == NULL)
    return;
  end_us = is_live ? MAX (tip->end_us, status->time_us) : tip->end_us;
  time_us = CLAMP (time_us, fb_branches_get_root (self->strip.branches, tip)->start_us, end_us);

  /* A drag stays in the replay, so that it does not go to and fro at the end. */
  if (time_us == end_us && is_live && !fb_seeker_is_busy (self->seeker))
    return;
  if (time_us == end_us && branch == self->live_branch && !self->drag.is_on)
    gtk_widget_activate_action (GTK_WIDGET (self), "timeline.live", NULL);
  else if (time_us != self->strip.now_us || branch != status->branch || status->running)
    fb_seeker_seek (self->seeker, branch, time_us);
  fb_timeline_update (self);
}

void
fb_timeline_show (FbTimeline *self, double from_us, double span_us)
{
  FbStrip whole = self->strip;

  fb_strip_fit (&whole);
  span_us = fmax (span_us, (double) fb_timeline_get_step_us (self) * SHORTEST_STEPS);
  self->is_zoomed = span_us < (double) whole.span_us;
  if (self->is_zoomed)
    {
      self->strip.span_us = llround (span_us);
      self->strip.from_us = llround (
          CLAMP (from_us, (double) whole.from_us, (double) (whole.from_us + whole.span_us) - span_us));
    }
  fb_timeline_update (self);
}

void
fb_timeline_zoom (FbTimeline *self, double factor, gint64 time_us)
{
  factor =
      fmax (factor, (double) fb_timeline_get_step_us (self) * SHORTEST_STEPS / (double) self->strip.span_us);
  fb_timeline_show (self, (double) time_us - (double) (time_us - self->strip.from_us) * factor,
                    (double) self->strip.span_us * factor);
}

static void
on_sought (const char *refusal, gpointer user_data)
{
  if (refusal != NULL)
    gtk_widget_activate_action (user_data, "win.toast", "s", refusal);
  fb_timeline_update (user_data);
}

static void
on_rejoined (FbTimeline *self)
{
  self->last_status = *fb_session_get_status (self->session);
  self->live_branch = self->last_status.branch;
  self->is_zoomed = FALSE;
  fb_timeline_forget_tip (self);
  fb_timeline_update (self);
}

/* ---- The object ---- */

GtkWidget *
fb_timeline_new (FbSession *session)
{
  FbTimeline *self = g_object_new (FB_TYPE_TIMELINE, NULL);

  self->session = g_object_ref (session);
  self->seeker = fb_seeker_new (session, on_sought, self);
  self->live_branch = fb_session_get_status (session)->branch;
  g_signal_connect_swapped (session, "status-changed", G_CALLBACK (fb_timeline_update), self);
  g_signal_connect_swapped (session, "rejoined", G_CALLBACK (on_rejoined), self);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (fb_timeline_update), self);
  return GTK_WIDGET (self);
}

static void
fb_timeline_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (fb_timeline_parent_class)->map (widget);
  fb_timeline_update (FB_TIMELINE (widget));
}

static void
fb_timeline_unmap (GtkWidget *widget)
{
  stop_asking (FB_TIMELINE (widget));
  GTK_WIDGET_CLASS (fb_timeline_parent_class)->unmap (widget);
}

static gboolean
fb_timeline_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (FB_TIMELINE (widget)->area);
}

static void
fb_timeline_dispose (GObject *object)
{
  FbTimeline *self = FB_TIMELINE (object);

  if (self->session != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->session, self);
      g_signal_handlers_disconnect_by_data (self->area, self);
    }
  stop_asking (self);
  fb_timeline_forget_tip (self);
  fb_strip_clear (&self->strip);
  g_clear_pointer (&self->labels, g_ptr_array_unref);
  g_clear_pointer (&self->seeker, fb_seeker_free);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), FB_TYPE_TIMELINE);
  G_OBJECT_CLASS (fb_timeline_parent_class)->dispose (object);
}

static void
fb_timeline_class_init (FbTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = fb_timeline_dispose;
  widget_class->map = fb_timeline_map;
  widget_class->unmap = fb_timeline_unmap;
  widget_class->grab_focus = fb_timeline_grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/flyball/Flyball/ui/timeline/fb-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, FbTimeline, area);
  gtk_widget_class_bind_template_child (widget_class, FbTimeline, branch_button);
  gtk_widget_class_bind_template_child (widget_class, FbTimeline, caption);
  gtk_widget_class_bind_template_child (widget_class, FbTimeline, replay_button);
  fb_timeline_install_actions (widget_class);
}

static void
fb_timeline_init (FbTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->labels = g_ptr_array_new_with_free_func (g_free);
  fb_strip_set_answer (&self->strip, NULL);
  fb_strip_fit (&self->strip);
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self->area), FB_STRIP_HEIGHT);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self->area, G_CONNECT_SWAPPED);
  fb_timeline_add_input (self);
  fb_timeline_add_menu (self);
}
