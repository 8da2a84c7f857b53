/* Carrying out edit commands on a model. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/model/fb-edit.h"

/* Which build of a library's algorithm a module gets, if the edit touches it. */
typedef enum
{
  FB_CODE_EXACT,       /* the one that its line names, with no code if this process has never loaded that */
  FB_CODE_NEAREST,     /* the same, but the latest in place of no code */
  FB_CODE_OR_MISSING,  /* the one that its line names, and missing if that has no code */
  FB_CODE_LATEST,      /* the latest; or if the edit would then be refused, as FB_CODE_OR_MISSING */
  FB_CODE_LATEST_ONLY, /* the latest */
} FbCodeChoice;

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

  FbCodeChoice code;

  /* Is told, for each algorithm, what the move to another build has changed. May be NULL. */
  void (*report) (FbId first_module, const char *text, gboolean has_lost, gpointer report_data);
  gpointer report_data;
} FbApplyContext;

/* Applies @commands, which are all edits, as one. @context may be NULL.
 *
 * Returns: (transfer full): the finished edit, which is undone when freed unless it is kept; or NULL,
 * with the model as it was and @line the line that was refused. */
FbEdit *fb_apply (FbModel *model, const FbCommand *commands, guint n_commands, const FbApplyContext *context,
                  int *line, GError **error);

/* The same for text that has only edits, such as the resolved form. */
FbEdit *fb_apply_text (FbModel *model, const char *text, GError **error);

/* The same for text from the journal, which may name builds of libraries that are no longer to be had. */
FbEdit *fb_apply_past (FbModel *model, const char *text, GError **error);

/* The first few of @names, and how many more there are. Returns: (transfer full). */
char *fb_names_join (const GPtrArray *names);
