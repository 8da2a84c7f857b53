/* Sheets as drawings, with a title block. Needs no GTK. Any thread that has the model to itself. */
#pragma once

#include "engine/model/fb-model.h"

#include <gio/gio.h>

typedef struct
{
  const char *project; /* for the title block */

  /* Of FbId: sheets, composites, or 0 for the main sheet. NULL for all the sheets and then all the
   * composites. */
  const GArray *pages;

  void (*progress) (guint n_done, guint n_pages, gpointer user_data); /* or NULL */
  gpointer user_data;
} FbExport;

/* Whether @path ends in .pdf, .svg or .png, which says the format; if not, @error says so. */
gboolean fb_export_check_path (const char *path, GError **error);

/* A PDF has all the pages. Several pictures go beside @path, each with its page's name before the suffix.
 * Each file replaces one of its name, whole or not at all.
 *
 * Returns: (transfer full): the paths of the files, or NULL. */
GStrv fb_export_write (const FbExport *self, const FbModel *model, const char *path,
                       GCancellable *cancellable, GError **error);
