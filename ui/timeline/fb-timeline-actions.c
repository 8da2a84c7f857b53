/* What the timeline's buttons and its menu do. */
#include "engine/commands/fb-quote.h"
#include "ui/fb-question.h"
#include "ui/panes/fb-menus.h"
#include "ui/timeline/fb-timeline-private.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 2.0

static void
send (GtkWidget *widget, const char *text)
{
  gtk_widget_grab_focus (widget);
  fb_seeker_send (FB_TIMELINE (widget)->seeker, text);
}

static void
on_replay (GtkWidget *widget, const char *name, GVariant *parameter)
{
  send (widget, fb_session_get_status (FB_TIMELINE (widget)->session)->running ? "freeze" : "run");
}

static void
on_take_over (GtkWidget *widget, const char *name, GVariant *parameter)
{
  send (widget, "takeover");
}

static void
on_live (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FbTimeline *self = FB_TIMELINE (widget);
  g_autofree char *text = g_strdup_printf ("seek end branch=%u", self->live_branch);

  send (widget, fb_branches_find (self->strip.branches, self->live_branch) != NULL ? text : "seek end");
}

/* The time stays if it tells that branch from the others; else the plant goes to where the branch begins. */
static void
on_branch (GtkWidget *widget, const char *name, GVariant *id)
{
  FbTimeline *self = FB_TIMELINE (widget);
  const FbBranchInfo *branch = fb_branches_find (self->strip.branches, g_variant_get_uint32 (id));
  gint64 now_us = self->strip.now_us;

  if (branch == NULL || branch->id == self->strip.branch)
    return;
  self->is_zoomed = FALSE;
  fb_timeline_go (self, branch->id,
                  now_us > branch->start_us && now_us < branch->end_us ? now_us : branch->start_us);
}

static void
on_zoom (GtkWidget *widget, const char *name, GVariant *parameter)
{
  FbTimeline *self = FB_TIMELINE (widget);
  const FbStrip *strip = &self->strip;
  gboolean shows_now = strip->now_us >= strip->from_us && strip->now_us <= strip->from_us + strip->span_us;

  gtk_widget_grab_focus (widget);
  fb_timeline_zoom (self, g_str_equal (name, "timeline.zoom-in") ? 1 / ZOOM_STEP : ZOOM_STEP,
                    shows_now ? strip->now_us : strip->from_us + strip->span_us / 2);
}

static void
on_fit (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
  fb_timeline_show (FB_TIMELINE (widget), 0, INFINITY);
}

static char *
build_bookmark (const FbModel *model, gpointer entry, GError **error)
{
  g_autofree char *note = fb_question_dup_answer (*(GtkEditable **) entry);
  GString *text = g_string_new ("bookmark ");

  if (*note != '\0')
    fb_append_word (text, note);
  return g_string_free (text, FALSE);
}

static void
on_bookmark (GtkWidget *widget, const char *name, GVariant *parameter)
{
  GtkEditable **entry = g_new (GtkEditable *, 1);
  FbQuestion *question = fb_question_new (GTK_WINDOW (gtk_widget_get_root (widget)), _ ("Add a Bookmark"),
                                          _ ("_Add"), entry, g_free);

  *entry = fb_question_add_entry (question, C_ ("of a bookmark", "Note"), "");
  fb_question_add_hint (question, _ ("It marks where the playhead is when you add it."));
  fb_question_submit (question, FB_TIMELINE (widget)->session, build_bookmark);
  gtk_window_present (GTK_WINDOW (question));
}

void
fb_timeline_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "timeline.replay", NULL, on_replay);
  gtk_widget_class_install_action (widget_class, "timeline.take-over", NULL, on_take_over);
  gtk_widget_class_install_action (widget_class, "timeline.live", NULL, on_live);
  gtk_widget_class_install_action (widget_class, "timeline.branch", "u", on_branch);
  gtk_widget_class_install_action (widget_class, "timeline.zoom-in", NULL, on_zoom);
  gtk_widget_class_install_action (widget_class, "timeline.zoom-out", NULL, on_zoom);
  gtk_widget_class_install_action (widget_class, "timeline.fit", NULL, on_fit);
  gtk_widget_class_install_action (widget_class, "timeline.bookmark", NULL, on_bookmark);
}

static void
create_menu (GtkMenuButton *button, gpointer user_data)
{
  FbTimeline *self = user_data;
  g_autoptr (GMenu) menu = g_menu_new ();

  fb_branches_fill_menu (self->strip.branches, menu, "timeline.branch", self->strip.branch, 0);
  fb_menu_give_to_button (menu, button, self->area);
}

void
fb_timeline_add_menu (FbTimeline *self)
{
  gtk_menu_button_set_create_popup_func (self->branch_button, create_menu, self, NULL);
}
