/* What a class needs of an engine. Only the site asks these questions; it passes on none from a station. */
#pragma once

#include "engine/session/fb-engine.h"

/* How a crew's plant stands. The request is "(u)", how many of its results are known. The answer has the
 * fields of FbClassPlant from `running` on, and then the further results. */
#define FB_ASK_CLASS_GLANCE "class-glance"
#define FB_CLASS_GLANCE_TYPE "((bdxtuu(uuuu)isasv)av)"

/* Adds the results of another plant to the project. The request is "(sav)": the trainee, and the results. Of
 * one that the project has already, it takes only a note. The answer is "()". */
#define FB_ASK_CLASS_KEEP "class-keep"

GVariant *fb_engine_answer_class_glance (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_class_keep (FbEngine *self, GVariant *request, GError **error);

/* Takes up the run of the closed project at @path where it ended, and breaks off a lesson that is under way,
 * unless no time has passed in it. Returns: (transfer full): all its results, as "av". */
GVariant *fb_engine_wind_up (const char *path, GError **error);
