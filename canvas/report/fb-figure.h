/* The trend of one tag in a document. Its times count from its left edge. Drawing leaves it unchanged, so
 * several threads may draw it at once. */
#pragma once

#include "engine/history/fb-past.h"
#include "widgets-lib/fb-trend-chart.h"

#define FB_FIGURE_WIDTH 666
#define FB_FIGURE_COLUMNS 1200 /* as many as are worth asking of the history */

/* Where the value should be. An open side is NAN. */
typedef struct
{
  gint64 from_us, to_us;
  double low, high;
} FbFigureBand;

typedef struct FbFigure FbFigure;

/* Of the columns of @trace, from @from_us up to @to_us. Its variable is computed every @step_us, which is 0
 * if it only jumps. Returns NULL if the history has nothing of that stretch. */
FbFigure *fb_figure_new (const FbTrace *trace, FbType type, gint64 step_us, gint64 from_us, gint64 to_us);
void fb_figure_free (FbFigure *self);

/* Makes it show only whether @bit is set in the value. */
void fb_figure_pick_bit (FbFigure *self, guint bit);

void fb_figure_add_band (FbFigure *self, FbFigureBand band);
void fb_figure_add_marker (FbFigure *self, gint64 time_us, FbMarkerKind kind);

/* A named moment: a deadline, which is dashed, or a failure. */
void fb_figure_add_flag (FbFigure *self, gint64 time_us, const char *label, gboolean is_failure);

int fb_figure_get_height (const FbFigure *self);

/* From 0,0, on white, with text in the font of @context. */
void fb_figure_draw (const FbFigure *self, cairo_t *cr, PangoContext *context);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbFigure, fb_figure_free)
