/* Reading files and working out what they would do to the model, off the interface thread. */
#pragma once

#include "engine/exchange/fb-merge.h"

typedef enum
{
  FB_REQUEST_TAGS,
  FB_REQUEST_MERGE,
  FB_REQUEST_LIBRARY,
} FbRequestKind;

typedef struct
{
  FbRequestKind kind;
  GPtrArray *files;     /* of GFile */
  const char *encoding; /* a static string */
  GArray *choices;      /* of FbChoice */
} FbRequest;

/* Replaces the choice for that name in that part; FB_REMEDY_NONE only removes it. */
void fb_request_choose (FbRequest *self, guint place, const char *name, FbRemedy remedy,
                        const char *new_name);

/* Copies all that it needs before it returns. @title is the project's. */
void fb_request_propose (const FbRequest *self, const FbModel *model, const char *title,
                         GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full): NULL if a file cannot be read. */
FbProposal *fb_request_propose_finish (GAsyncResult *result, GError **error);
