/* What both windows that tune have in common: showing and applying an FbTuneResult. */
#pragma once

#include "engine/tuning/fb-tune.h"
#include "ui/tuning/fb-search-window.h"

#define FB_TYPE_TUNE_VIEW (fb_tune_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (FbTuneView, fb_tune_view, FB, TUNE_VIEW, FbSearchWindow)

struct _FbTuneViewClass
{
  FbSearchWindowClass parent_class;
};

/* The last that was found, or NULL. */
const FbTuneResult *fb_tune_view_get_result (gpointer self);

/* What the cost of the next search is called, such as "ISE". With none, it is not shown. */
void fb_tune_view_name_cost (gpointer self, const char *name);
