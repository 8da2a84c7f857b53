/* Tag lists: a model's named variables as CSV. Any thread. */
#pragma once

#include "engine/exchange/fb-proposal.h"

#include <gio/gio.h>

#define FB_TAG_LIST_SUFFIX ".csv"
#define FB_MAX_TAG_ROWS 1000000

typedef struct FbTagList FbTagList;

/* Whether a file's @name says that it is a table, rather than a script or a project. */
gboolean fb_tag_list_is_meant (const char *name);

/* These refuse only what is no tag list at all; bad rows are for fb_tag_list_propose(). See fb_csv_load() for
 * @encoding. A refusal does not name the file. */
FbTagList *fb_tag_list_load (GFile *file, const char *encoding, GCancellable *cancellable, GError **error);
FbTagList *fb_tag_list_parse (const char *text, GError **error);
void fb_tag_list_free (FbTagList *self);

/* The tags whose rows give no type. Returns: (transfer full). */
GPtrArray *fb_tag_list_list_untyped (const FbTagList *self);

/* The import into @model, which is left as it was. Each row has a finding, whose place is its line.
 * Returns: (transfer full). */
FbProposal *fb_tag_list_propose (const FbTagList *self, FbModel *model);

/* Returns: (transfer full): the tag list of @model, in order of ID. */
char *fb_tag_list_print (const FbModel *model);

/* Replaces @file with it, whole or not at all. */
gboolean fb_tag_list_save (const FbModel *model, GFile *file, const char *encoding, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbTagList, fb_tag_list_free)
