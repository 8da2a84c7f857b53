/* When the program dies in a library's code, it leaves a note for its next start. */
#pragma once

#include <glib.h>

typedef struct
{
  char *path;  /* of the library's file */
  char *name;  /* the library's; or the file's, if it crashed while it was loaded */
  char *build; /* a hash of the file */
} FbCrashNote;

/* Returns: (transfer full): of FbCrashNote. After fb_libraries_start(), each library here is withheld until
 * fb_libraries_admit(), since the notes of files that have been rebuilt or removed are cleared. */
GPtrArray *fb_crash_notes_list (void);

void fb_crash_note_clear (const char *path);

/* ---- For the loader, which makes one call at a time ---- */

/* Until the second call, any crash of this thread is blamed on @note. @address is within the library, whose
 * code is watched from then on; or NULL if it is not kept. */
void fb_crash_note_begin_load (const FbCrashNote *note);
void fb_crash_note_end_load (const FbCrashNote *note, const void *address);

/* Lets the calling thread leave a note even when its stack has overflowed. */
void fb_crash_note_guard_thread (void);
