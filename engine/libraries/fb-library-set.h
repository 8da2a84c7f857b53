/* The libraries of one process at one moment, and all the algorithms that it offers. It never changes. */
#pragma once

#include "engine/sdk/fb-library-entry.h"

#include <glib.h>

typedef enum
{
  FB_LIBRARY_LOADED,
  FB_LIBRARY_STALE,    /* its file was refused or is gone, and the code from before runs on */
  FB_LIBRARY_REFUSED,  /* none of its code is in use */
  FB_LIBRARY_WITHHELD, /* it crashed the program, or the user left it out */
  FB_LIBRARY_FOREIGN,  /* a shared object that is no Flyball library, and was not opened */
} FbLibraryState;

/* One file. No text is NULL. */
typedef struct
{
  char *path;             /* for display, in UTF-8 */
  char *name;             /* the library's own; or, if none of its code is in use, the file's */
  char *author, *version; /* or empty */
  FbLibraryState state;
  char *problem;               /* a sentence or two; empty if it is FB_LIBRARY_LOADED */
  gint64 loaded_us;            /* since 1970, UTC; or 0 */
  GPtrArray *algorithms;       /* of FbAlgorithm, which are never freed */
  const FbLibraryEntry *entry; /* NULL if none of its code is in use, or the set was unpacked */
} FbLibrary;

typedef struct
{
  guint generation;      /* in one process, a later set has a higher one */
  GPtrArray *libraries;  /* of FbLibrary */
  GPtrArray *algorithms; /* the standard ones, then the libraries', with each group together */
} FbLibrarySet;

/* The first makes one with no libraries. Add them, and then finish it. */
FbLibrarySet *fb_library_set_new (guint generation);
void fb_library_set_add (FbLibrarySet *self, const FbLibrary *copied);
void fb_library_set_finish (FbLibrarySet *self);
void fb_library_set_free (FbLibrarySet *self);

/* In any letter case. These return NULL if there is none; the second also for a standard algorithm. */
const FbAlgorithm *fb_library_set_find (const FbLibrarySet *self, const char *algorithm);
const FbLibrary *fb_library_set_find_owner (const FbLibrarySet *self, const char *algorithm);

/* For each library: path, name, author, version, state, problem, when it was loaded, and its datasheets. */
#define FB_LIBRARY_SET_TYPE "a(ssssusxa(ss))"

/* Returns a floating variant, which holds no code. */
GVariant *fb_library_set_pack (const FbLibrarySet *self);

/* It leaves out any datasheet that is not sound. */
FbLibrarySet *fb_library_set_unpack (GVariant *packed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbLibrarySet, fb_library_set_free)
