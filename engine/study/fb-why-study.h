/* Why? as a study. Its progress is the time that it has gone back to, and its result is an FB_WHY_TYPE. */
#pragma once

#include "engine/study/fb-study.h"
#include "engine/training/fb-why.h"

#define FB_STUDY_WHY "why"
#define FB_WHY_REQUEST_TYPE "s" /* a tag, or the name of an alarm */

GVariant *fb_why_study_run (FbStudy *study, GVariant *request, GError **error);
