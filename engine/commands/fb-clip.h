/* Copy and paste, as command text. A clip is a script that runs by itself, but for wires to and from modules
 * that were not copied, and for the panel of its instruments. */
#pragma once

#include "engine/model/fb-model.h"

/* The commands that make the items @ids, with the automatic Nodes between them: first the composites and
 * symbols that they use and the named variables that they only read, with no positions; then the tags that
 * they write, and last the wires and pipes that leave them. Returns: (transfer full). */
char *fb_clip_copy (const FbModel *model, const FbId *ids, guint n_ids);

typedef struct
{
  FbId into;        /* a sheet, composite, panel or symbol; 0 for the main sheet */
  double x, y;      /* of the top left corner */
  const char *find; /* or NULL; in every name, tag and text, in any letter case, it becomes `replace` */
  const char *replace;
} FbPasting;

/* The edit that adds @clip to @model.
 *
 * - Names that are taken get a number, but a tag that the clip writes joins one that has no writer.
 * - Composites, symbols, and variables that it only reads, are made only if @model lacks them.
 * - A wire from a module outside the clip is kept if @model has that, and dropped if not.
 * - A wire to one is made only if its source keeps its name and the port is free, as after a cut. So is a
 *   pipe to an end that is loose, or on an automatic Node.
 * - Instruments go only on a panel or in a symbol, where their groups get names that are free.
 *
 * @names: (out) (transfer full): the names of the items that the edit makes there.
 * Returns: (transfer full): the edit, or NULL if @clip has other commands than fb_clip_copy() writes. */
char *fb_clip_paste (const FbModel *model, const char *clip, const FbPasting *pasting, GStrv *names,
                     GError **error);
