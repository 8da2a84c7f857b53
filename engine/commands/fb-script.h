/* Command text, split into commands and words. Any thread. */
#pragma once

#include <gio/gio.h>

#define FB_MAX_SCRIPT_BYTES (512 << 20)
#define FB_MAX_LINE_BYTES (4 << 20)

typedef enum
{
  /* Edits: first those that declare, in the order of FbItemKind */
  FB_VERB_VAR,
  FB_VERB_MODULE,
  FB_VERB_NOTE,
  FB_VERB_TREND,
  FB_VERB_WATCH,
  FB_VERB_SHEET,
  FB_VERB_COMPOSITE,
  FB_VERB_PANEL,
  FB_VERB_INSTRUMENT,
  FB_VERB_SYMBOL,
  FB_VERB_ALARM,
  FB_VERB_LINK,
  FB_VERB_MAP,
  FB_VERB_MALFUNCTION,
  FB_VERB_EFFECT,
  FB_VERB_LESSON,
  FB_VERB_EVENT,
  FB_VERB_ENDING,
  FB_VERB_OBJECTIVE,
  FB_VERB_ANSWER,
  FB_VERB_PART,
  FB_N_DECLARING_VERBS,

  FB_VERB_OPTION = FB_N_DECLARING_VERBS,
  FB_VERB_EDIT,
  FB_VERB_SET,
  FB_VERB_CONNECT,
  FB_VERB_PIPE,
  FB_VERB_DISCONNECT,
  FB_VERB_REPLACE,
  FB_VERB_RENAME,
  FB_VERB_DELETE,
  FB_VERB_DISABLE,
  FB_VERB_ENABLE,
  FB_VERB_GROUP,
  FB_VERB_REORDER,
  FB_VERB_DROP,
  FB_VERB_DATASHEET,
  FB_N_EDIT_VERBS,

  FB_VERB_UNDO = FB_N_EDIT_VERBS,
  FB_VERB_REDO,
  FB_VERB_ADVANCE,
  FB_VERB_RECORD,
  FB_VERB_WRITE,
  FB_VERB_PRESS,
  FB_VERB_LIFT,
  FB_VERB_ACK,
  FB_VERB_SHELVE,
  FB_VERB_UNSHELVE,
  FB_VERB_OVERRIDE,
  FB_VERB_RELEASE,
  FB_VERB_FAIL,
  FB_VERB_CLEAR,
  FB_VERB_INJECT,
  FB_VERB_JUDGE,
  FB_VERB_AT,
  FB_VERB_WHEN,
  FB_VERB_DISARM,
  FB_VERB_BOOKMARK,
  FB_VERB_BACKTRACK,
  FB_VERB_SEEK,
  FB_VERB_TAKEOVER,
  FB_VERB_SNAPSHOT,
  FB_VERB_RESTORE,
  FB_VERB_REVISE,
  FB_VERB_FORGET,
  FB_VERB_SAVED,
  FB_VERB_STATE,
  FB_VERB_RUN,
  FB_VERB_FREEZE,
  FB_VERB_STEP,
  FB_VERB_SPEED,
  FB_VERB_RESET,
  FB_VERB_START,
  FB_VERB_STOP,
  FB_VERB_REMARK,
  FB_N_VERBS,
} FbVerb;

typedef struct
{
  const char *key;
  const char *value;
} FbPair;

/* It has as many plain words as its verb takes, and no key twice. The second word of `at` and `when` is the
 * rest of the line, as it was typed. */
typedef struct
{
  FbVerb verb;
  int line;
  int n_args, n_pairs;
  const char *const *args;
  const FbPair *pairs;
} FbCommand;

typedef struct
{
  guint n_commands;
  const FbCommand *commands;
} FbScript;

/* On failure, @line says where. @length may be -1. */
FbScript *fb_script_parse (const char *text, gssize length, int *line, GError **error);

/* On failure, the message names the file, and the line if there is one. */
FbScript *fb_script_load (GFile *file, const char *name, GError **error);

void fb_script_free (FbScript *self);

/* Leaves out the `saved` and `state` lines. */
void fb_script_drop_snapshots (FbScript *self);

/* How many commands from @first on are edits, and so make one edit. */
guint fb_script_measure_edit (const FbScript *self, guint first);

/* How many commands from @first on are carried out as one: an edit, `saved` with its `state` lines, or any
 * other command alone. */
guint fb_script_measure_unit (const FbScript *self, guint first);

/* The value of @key, or NULL. */
const char *fb_command_get (const FbCommand *self, const char *key);

const char *fb_verb_get_name (FbVerb verb);

/* Whether `at` and `when` may carry it. Those that move the clock may not. */
gboolean fb_verb_may_be_triggered (FbVerb verb);

gboolean fb_verb_starts_with_tag (FbVerb verb);

/* Appends the command as one line, with no line end. */
void fb_command_print (const FbCommand *self, GString *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbScript, fb_script_free)
