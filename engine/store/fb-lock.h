/* The right to write a project: a hidden file beside it that says who holds it. The kernel lets go of
 * it when its program ends, however that happens, so a file left behind locks nothing. */
#pragma once

#include <glib.h>

typedef struct FbLock FbLock;

/* Fails with FB_ERROR_IN_USE, naming the holder. The project need not exist. */
FbLock *fb_lock_take (const char *project_path, GError **error);
void fb_lock_free (FbLock *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbLock, fb_lock_free)
