/* Reading files and working out what they would do to the model, off the interface thread. */
#pragma once

#include "engine/exchange/fb-merge.h"

typedef enum
{
  FB_IMPORT_TAGS,
  FB_IMPORT_MAPS,
  FB_IMPORT_MERGE,
  FB_IMPORT_LIBRARY,
} FbImportKind;

typedef struct
{
  FbImportKind kind;
  GPtrArray *files;     /* of GFile */
  const char *encoding; /* a static string */
  GArray *choices;      /* of FbChoice */
  FbId link;            /* that maps are for */
} FbImport;

/* Whether it is of one CSV file. */
static inline gboolean
fb_import_is_list (const FbImport *self)
{
  return self->kind == FB_IMPORT_TAGS || self->kind == FB_IMPORT_MAPS;
}

/* Replaces the choice for that name in that part; FB_REMEDY_NONE only removes it. */
void fb_import_choose (FbImport *self, guint place, const char *name, FbRemedy remedy, const char *new_name);

/* Copies all that it needs before it returns. @title is the project's. */
void fb_import_propose (const FbImport *self, const FbModel *model, const char *title,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full): NULL if a file cannot be read. */
FbProposal *fb_import_propose_finish (GAsyncResult *result, GError **error);
