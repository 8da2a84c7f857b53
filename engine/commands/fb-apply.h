/* Carrying out edit commands on a model. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-edit.h"

typedef struct
{
  /* Where `disconnect`, `delete` and `replace` get present values. It leaves @value if the run has no
   * such variable. With @is_true, it looks beneath any override or malfunction. If it is NULL, stored values
   * stand for present ones. */
  gboolean (*sample) (FbRef variable, gboolean is_true, double *value, gpointer user_data);

  /* Whether a module has had its first frame. If it is NULL, none has. */
  gboolean (*has_started) (FbId module, gpointer user_data);
  gpointer user_data;

  gboolean renumber; /* the commands come from another model, so their IDs are ignored */
} FbApplyContext;

/* Applies @commands, which are all edits, as one. @context may be NULL.
 *
 * Returns: (transfer full): the finished edit, which is undone when freed unless it is kept; or NULL,
 * with the model as it was and @line the line that was refused. */
FbEdit *fb_apply (FbModel *model, const FbCommand *commands, guint n_commands, const FbApplyContext *context,
                  int *line, GError **error);

/* The same for text that has only edits, such as the resolved form. */
FbEdit *fb_apply_text (FbModel *model, const char *text, GError **error);
