/* When the program dies in a library's code, it leaves a note for its next start. */
#pragma once

#include <glib.h>

typedef struct
{
  char *path;  /* of the library's file */
  char *name;  /* the library's; or the file's, if it crashed while it was loaded */
  char *build; /* a hash of the file */
} FbCrashNote;

/* The note of the library at @path, or NULL. Returns: (transfer full). */
FbCrashNote *fb_crash_note_read (const char *path);
void fb_crash_note_free (FbCrashNote *self);
void fb_crash_note_clear (const char *path);

/* ---- For the loader, which makes one call at a time ---- */

/* Until the second call, any crash of this thread is blamed on @note. @address is within the library, whose
 * code is watched from then on; or NULL if it is not kept. */
void fb_crash_note_begin_load (const FbCrashNote *note);
void fb_crash_note_end_load (const FbCrashNote *note, const void *address);

/* Lets the calling thread leave a note even when its stack has overflowed. */
void fb_crash_note_guard_thread (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbCrashNote, fb_crash_note_free)
