/* Models and edits as command text. */
#pragma once

#include "engine/model/fb-edit.h"

/* The script that makes @model, with its IDs. Returns: (transfer full). */
char *fb_print_model (const FbModel *model);

/* The same for a file, which may be read where other libraries are loaded. */
char *fb_print_lasting_model (const FbModel *model);

typedef enum
{
  FB_PRINT_NONE = 0,
  FB_PRINT_IDS = 1 << 0,      /* with its ID and rank, which mean something only in its own model */
  FB_PRINT_LOOSE = 1 << 1,    /* for a copy: not on its sheet or in its composite, and with no stream */
  FB_PRINT_UNPLACED = 1 << 2, /* with no sheet or position */
  FB_PRINT_LASTING = 1 << 3,  /* for a file: it does not say that its library is missing now */
} FbPrintFlags;

/* Appends the line that declares @item. */
void fb_print_item (const FbModel *model, const FbItem *item, FbPrintFlags flags, GString *text);

/* Appends a library: the composites @ids and those that they use, with no IDs. */
void fb_print_composites (const FbModel *model, const FbId *ids, guint n_ids, GString *text);

/* The resolved form of a finished edit: it drops each item that changed, and declares it again with its
 * ID. It needs no live value, so it does the same to every copy of the model. The inverse does it the
 * other way. Both are empty if nothing changed. Returns: (transfer full). */
char *fb_print_edit (const FbEdit *edit);
char *fb_print_inverse (const FbEdit *edit);

/* Without training, these leave out lessons and the catalogue of malfunctions, as a trainee's replica does.
 */
char *fb_print_model_for (const FbModel *model, gboolean with_training);
char *fb_print_edit_for (const FbEdit *edit, gboolean with_training);
