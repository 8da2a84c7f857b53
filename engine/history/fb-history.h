/* The history of a run, as the control thread sees it. The frame thread notes the changes, and a thread of
 * the history's own stores them and answers questions. Only opening and freeing wait for the disk. */
#pragma once

#include "engine/history/fb-past.h"
#include "engine/history/fb-record.h"
#include "engine/runtime/fb-runtime.h"

#include <gio/gio.h>

typedef struct FbHistory FbHistory;

typedef struct
{
  guint n_variables; /* trends and watch lists may take it beyond this */
  gint64 n_bytes;    /* of the file */
  guint n_waiting;   /* changes that the history's thread has not taken yet; a power of two */
} FbHistoryLimits;

#define FB_HISTORY_LIMITS ((FbHistoryLimits){ 10000, (gint64) 500 * 1000 * 1000, 1 << 20 })

/* Is to record @runtime, which is frozen, beside the project at @project_path, which has that
 * fb_store_read_identity(). Trouble with the file is only a
 * notice. @model and @runtime must outlive it. */
FbHistory *fb_history_open (const char *project_path, int identity, FbHistoryLimits limits,
                            const FbModel *model, FbRuntime *runtime);

/* Answers the questions under way, and stores all. */
void fb_history_free (FbHistory *self);

/* For a project that has been replaced: removes the history of the old one. */
void fb_history_remove (const char *project_path);

/* Does fb_runtime_apply(), so that what the edit adds is recorded from its first frame. */
void fb_history_apply (FbHistory *self, const FbEdit *edit);

/* Passes on what was noted until the last fb_runtime_collect(). */
void fb_history_collect (FbHistory *self);

/* These two are for a plant that is frozen, and was collected before its clock was set. They say which branch
 * is the present one. Nothing is recorded until the first is called.
 *
 * The first records into the branch @id from now on. If that is new, it comes from @parent, or 0. */
void fb_history_record (FbHistory *self, guint id, guint parent);

/* The runtime replays the branch @id, and nothing is recorded. */
void fb_history_rest (FbHistory *self, guint id);

/* The highest ID that a branch had when the file was opened, or 0. */
guint fb_history_get_last_branch (const FbHistory *self);

/* Once. Returns: (transfer full): the FbRecord that the file had, by key; or NULL if they were damaged. */
GArray *fb_history_take_records (FbHistory *self);

/* Takes @records, of FbRecord. After a kill the file has all of them or none. */
void fb_history_write_records (FbHistory *self, GArray *records);

/* Whether the file has lost its records since the last call, so that all must be written again. */
gboolean fb_history_take_loss (FbHistory *self);

/* For an `advance`, which pauses while the history is behind: waits a moment if it is. */
void fb_history_give_way (FbHistory *self);

/* Adds a notice. */
void fb_history_tell (FbHistory *self, const char *notice);

/* @bell is posted when the history's thread has a notice, since a frozen plant is not collected. */
void fb_history_set_bell (FbHistory *self, sem_t *bell);
gboolean fb_history_has_notice (FbHistory *self);

/* Returns: (transfer full) (nullable): the next thing that the user should be told. */
char *fb_history_take_notice (FbHistory *self);

/* [history] Takes @past. */
typedef void (*FbPastFunc) (FbPast *past, gpointer user_data);

/* Takes @past, from fb_past_new(), and fills it in as of the last collection, unless @cancellable is
 * cancelled by then. That must live until @func is called. */
void fb_history_read (FbHistory *self, FbPast *past, const FbPastQuery *query, GCancellable *cancellable,
                      FbPastFunc func, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbHistory, fb_history_free)
