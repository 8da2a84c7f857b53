/* Takes rows of values during frames, for a recording or a trend. The frame thread fills one page while
 * the control thread reads the other. */
#pragma once

#include "engine/runtime/fb-plan.h"

typedef struct
{
  guint64 n_taken; /* more than `capacity` if the oldest were overwritten */
  gint64 *times;
  FbReading *readings;
} FbTapPage;

typedef struct
{
  GArray *variables; /* of FbRef */
  gint64 every_us;
  guint capacity;

  FbCell *cells;
  gint64 next_us;
  FbTapPage filling, filled;
} FbTap;

typedef void (*FbRowFunc) (gint64 time_us, const FbReading *readings, gpointer user_data);

/* [control] */
FbTap *fb_tap_new (GArray *variables, gint64 every_us);
void fb_tap_free (FbTap *self);

/* [control] Returns: (transfer full): where @variables, of FbRef, are in @plan. */
FbCell *fb_find_cells (const FbPlan *plan, const FbModel *model, const GArray *variables);

/* [frame] Takes the row that is due. */
void fb_tap_take (FbTap *self);

/* [frame] Hands the rows so far to the control thread. */
void fb_tap_turn_page (FbTap *self);

/* [control] Gives the rows of the last page, oldest first. */
void fb_tap_read_page (FbTap *self, FbRowFunc func, gpointer user_data);
