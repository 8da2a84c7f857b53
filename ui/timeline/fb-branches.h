/* The journal's branches, as a view knows them. Needs no GTK. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  guint id, parent;
  gint64 start_us, end_us, wall_us;
  char *origin;
} FbBranchInfo;

/* @list is an array of FB_BRANCH_TYPE, or NULL. Returns: (transfer full): of FbBranchInfo. */
GArray *fb_branches_new (GVariant *list);

/* NULL if there is none. */
FbBranchInfo *fb_branches_find (const GArray *self, guint id);

/* The first of the lineage of @branch. All that have the same one are a *run*. */
const FbBranchInfo *fb_branches_get_root (const GArray *self, const FbBranchInfo *branch);

/* Such as "Branch 3: taken over at 00:04:10, 2 min". Returns: (transfer full). */
char *fb_branch_info_describe (const FbBranchInfo *self);

/* Appends a section for each run, the newest first, whose items give @action the ID of a branch. That of
 * @shown says that it is shown, and @omitted has none. Either may be 0. */
void fb_branches_fill_menu (const GArray *self, GMenu *menu, const char *action, guint shown, guint omitted);
