/* Fits the model to a recording or to a stretch of history, or makes a model from a step test. */
#pragma once

#include "ui/fb-model-workspace.h"
#include "ui/tuning/fb-search-window.h"

#define FB_TYPE_FIT_WINDOW (fb_fit_window_get_type ())
G_DECLARE_FINAL_TYPE (FbFitWindow, fb_fit_window, FB, FIT_WINDOW, FbSearchWindow)

/* That of @parent, which keeps its form when it is closed. A new model goes on the sheet that is in front in
 * @workspace. Returns: (transfer none). */
FbFitWindow *fb_fit_window_get (GtkWindow *parent, FbSession *session, FbModelWorkspace *workspace);

/* Chooses between a model from a step test and the coefficients of the plant. */
void fb_fit_window_set_step_test (FbFitWindow *self, gboolean is_step_test);

/* Takes that stretch of those variables as the data. */
void fb_fit_window_read_history (FbFitWindow *self, const FbRef *variables, guint n_variables, gint64 from_us,
                                 gint64 to_us);
