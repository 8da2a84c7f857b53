/* A rig with a history, and questions that wait for their answers. */
#pragma once

#include "tests/engine/fb-rig.h"

#define SECOND ((gint64) G_USEC_PER_SEC)

/* The history is in the scratch folder, beside a project "a.flyball" that is not there. */
FbRig *fb_past_rig_new (const char *script, FbHistoryLimits limits);
const char *fb_past_rig_get_path (void);

/* @tags are parted by spaces. Returns: (transfer full). */
FbPast *fb_past_rig_read (FbRig *self, const char *tags, FbPastQuery query);

/* All the samples of @tag are @expected, written as "0=1 2.5=bad 3=gap": seconds and values. */
void fb_past_rig_assert (FbRig *self, const char *tag, const char *expected);
void fb_past_rig_assert_in (FbRig *self, guint branch, const char *tag, const char *expected);
