/* Joining models that were built apart. Any thread. */
#pragma once

#include "engine/exchange/fb-proposal.h"

#include <gio/gio.h>

/* A project, a script or a tag list that is to be merged. It never changes. */
typedef struct FbMergePart FbMergePart;

/* The file is only read, and a script is not run. A refusal names the file. */
FbMergePart *fb_merge_part_load (GFile *file, GError **error);

/* The same for a tag list in any @encoding; see fb_csv_load(). A refusal has a line for each bad row. */
FbMergePart *fb_merge_part_load_tag_list (GFile *file, const char *encoding, GError **error);

/* The same for a library: all but its composites and symbols is left out. */
FbMergePart *fb_merge_part_load_library (GFile *file, GError **error);

void fb_merge_part_free (FbMergePart *self);

/* How the clash of a finding is settled. */
typedef struct
{
  guint place;
  char *name;
  FbRemedy remedy;
  char *new_name; /* for FB_REMEDY_RENAME */
} FbChoice;

/* Returns: (transfer full): an empty array of FbChoice, which frees their names. */
GArray *fb_choices_new (void);

/* The merge of @parts, of FbMergePart, into @project, which findings call @title and which is left as it was.
 * @choices may be NULL. Returns: (transfer full). */
FbProposal *fb_merge_propose (FbModel *project, const char *title, const GPtrArray *parts,
                              const GArray *choices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbMergePart, fb_merge_part_free)
