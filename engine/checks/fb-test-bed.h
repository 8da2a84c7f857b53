/* An engine on which one module, M, is tried. After a refusal it does nothing more, and keeps the error. */
#pragma once

#include "engine/session/fb-engine.h"

typedef struct
{
  FbEngine *engine;
  GError *error;
  char *fault; /* the first, or NULL */
} FbTestBed;

FbTestBed *fb_test_bed_new (void);
void fb_test_bed_free (FbTestBed *self);

void fb_test_bed_do (FbTestBed *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Adds M, with a different busy signal on each input and a time in each unset duration. */
void fb_test_bed_add_busy (FbTestBed *self, const FbAlgorithm *algorithm, const char *options);

/* Of M; with no ports if there is none. */
const FbShape *fb_test_bed_get_shape (FbTestBed *self);

/* Runs twenty frames. An output that is not finite is an error.
 * Returns: (transfer full): of double, a row for each frame with a cell for each port; 0 but for outputs. */
GArray *fb_test_bed_sample (FbTestBed *self);

/* Returns FALSE, and passes the error on, if there has been one. */
gboolean fb_test_bed_finish (FbTestBed *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTestBed, fb_test_bed_free)
