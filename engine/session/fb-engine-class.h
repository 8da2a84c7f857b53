/* What a class needs of an engine. Only the site asks these questions; it passes on none from a station. */
#pragma once

#include "engine/session/fb-engine.h"

/* How a crew's plant stands. The request is "(u)", how many of its results are known. The answer has the
 * fields of FbClassPlant from `running` on, the number of its results, and the further ones. */
#define FB_ASK_CLASS_GLANCE "class-glance"

/* Adds the results of another plant to the project. The request is "(sav)": the trainee, and the results. Of
 * one that the project has already, it takes only a note. The answer is "()". */
#define FB_ASK_CLASS_KEEP "class-keep"

/* These two take no request, and answer "()". The first does nothing, so its answer only says that all before
 * it is done. After the second the model cannot be edited. */
#define FB_ASK_CLASS_ECHO "class-echo"
#define FB_ASK_CLASS_FIX "class-fix"

GVariant *fb_engine_answer_class_echo (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_class_fix (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_class_glance (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_class_keep (FbEngine *self, GVariant *request, GError **error);

/* Refuses a script that would edit a model that is fixed. */
gboolean fb_engine_check_unfixed (FbEngine *self, const FbScript *script, int *line, GError **error);

/* Takes up the run of the closed project at @path where it ended, and breaks off a lesson that is under way,
 * unless no time has passed in it. Returns: (transfer full): all its results, as "av". */
GVariant *fb_engine_wind_up (const char *path, GError **error);
