/* Shows some variables to another thread, always as they were at one moment. There are three pages, so that
 * neither side ever waits: the frame thread fills one, the reader holds one, and they trade for the third. */
#pragma once

#include "engine/runtime/fb-plan.h"

typedef struct
{
  guint64 serial, n_frames;
  gint64 time_us;
  FbReading *readings;
} FbOutletPage;

typedef struct FbOutlet FbOutlet;

struct FbOutlet
{
  FbOutlet *next;
  GArray *variables;          /* of FbRef */
  FbCell *cells, *next_cells; /* the second are for the plan to come */
  guint64 serial, n_frames;

  FbOutletPage pages[3];
  int filling, traded, held; /* indexes; `traded` is atomic, and has a bit for whether it is new */
  int bell, is_awaited;
};

/* [control] @bell is an eventfd that does not block. The caller keeps it. */
FbOutlet *fb_outlet_new (GArray *variables, int bell);
void fb_outlet_free (FbOutlet *self);

/* [frame] For @first and those after it, which may be none. */
void fb_outlets_show (FbOutlet *first, gint64 time_us, gboolean is_frame);

/* [reader] The latest. It is good until the next call. */
const FbOutletPage *fb_outlet_read (FbOutlet *self);

/* [reader] Returns TRUE if there is a page that has not been read. If not, the next one rings the bell. */
gboolean fb_outlet_await (FbOutlet *self);
