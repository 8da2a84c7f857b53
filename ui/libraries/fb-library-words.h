/* How the window names a library. All is plain text, and (transfer full). */
#pragma once

#include "engine/model/fb-offer.h"

/* Such as "Peaks 1.0". */
char *fb_library_dup_title (const char *name, const char *version);

/* Such as "Peaks 1.0, by Control group". */
char *fb_origin_dup_credit (const FbOrigin *origin);

/* That, and on a second line its file if it is loaded. NULL if @algorithm is not a library's. */
char *fb_algorithm_dup_source (const FbAlgorithm *algorithm, const FbModel *model);

/* A path of this computer, with ~ for the home folder. */
char *fb_path_dup_short (const char *path);
