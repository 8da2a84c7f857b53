#pragma once

#include "engine/session/fb-session-questions.h"
#include "ui/timeline/fb-seeker.h"
#include "ui/timeline/fb-strip.h"
#include "ui/timeline/fb-timeline.h"

struct _FbTimeline
{
  GtkBox parent_instance;

  GtkWidget *area;
  GtkMenuButton *branch_button;
  GtkLabel *caption;
  GtkButton *replay_button;

  FbSession *session; /* NULL once disposed */
  FbSeeker *seeker;
  FbInquiry *inquiry; /* while it is shown */
  GVariant *request;  /* of that */

  FbStrip strip;
  GPtrArray *labels; /* of its marks for malfunctions */
  gboolean is_zoomed;
  guint live_branch; /* the last that was begun or run on, and not only replayed */
  FbStatus last_status;

  double pointer_x;
  struct
  {
    gboolean is_on, has_moved;
    FbPoint start;
  } drag;
  struct
  {
    FbStripMark mark; /* but for its label */
    char *text;       /* NULL until it is answered */
    GCancellable *asking;
  } tip;
};

/* Shows what the session and the fields now say. */
void fb_timeline_update (FbTimeline *self);

/* The model's step, to which times are rounded. */
gint64 fb_timeline_get_step_us (FbTimeline *self);

/* Puts the plant at the nearest moment of the lineage of @branch. The end of the live branch is the live
 * plant. */
void fb_timeline_go (FbTimeline *self, guint branch, gint64 time_us);

/* Shows that stretch, or the nearest within the run; and the whole run if it is no shorter. */
void fb_timeline_show (FbTimeline *self, double from_us, double span_us);

/* Multiplies the span by @factor, round @time_us. */
void fb_timeline_zoom (FbTimeline *self, double factor, gint64 time_us);

/* fb-timeline-input.c */
void fb_timeline_add_input (FbTimeline *self);
void fb_timeline_forget_tip (FbTimeline *self);

/* fb-timeline-actions.c: the group "timeline", and the menu of branches. */
void fb_timeline_install_actions (GtkWidgetClass *widget_class);
void fb_timeline_add_menu (FbTimeline *self);
