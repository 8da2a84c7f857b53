/* Tuning studies for tests. */
#pragma once

#include "engine/tuning/fb-tune.h"
#include "tests/engine/fb-rig.h"

/* Returns: (transfer full). With no @error, a refusal fails the test. */
FbTuneResult *fb_tune_try (FbRig *rig, const char *kind, GVariant *request, GError **error);

FbTuneResult *fb_tune_pid (FbRig *rig, const char *name, double speed, FbPidForm form);

/* Fails the test unless the study is refused with a message that has @word in it. */
void fb_tune_assert_refused (FbRig *rig, const char *kind, GVariant *request, const char *word);

gboolean fb_tune_has_note (const FbTuneResult *result, const char *word);
