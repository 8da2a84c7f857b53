/* Asking for a file. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title;
  const char *name;        /* offered for a file to write; NULL to choose one to read */
  const char *kind;        /* what the suffixes have in common, such as "Tag Lists" */
  const char *suffixes[4]; /* with no dot. A name to write that has none of them gets the first */
  GFile *folder;           /* or NULL */
} FbChoosing;

typedef void (*FbChosenFunc) (GtkWindow *parent, GFile *file, gpointer user_data);

/* Calls @chosen if a file is chosen while @parent is there, and @destroy, which may be NULL, in any case. */
void fb_choose_file (GtkWindow *parent, const FbChoosing *choosing, FbChosenFunc chosen, gpointer user_data,
                     GDestroyNotify destroy);
