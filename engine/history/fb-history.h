/* The history of a run, as the control thread sees it. The frame thread notes the changes, and a thread of
 * the history's own stores them and answers questions. Only opening and freeing wait for the disk. */
#pragma once

#include "engine/history/fb-past.h"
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

/* Records @runtime, which is frozen, beside the project at @project_path, which has that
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

/* Call it after fb_runtime_restore(), and collect before that; the plant is frozen meanwhile. */
void fb_history_jump (FbHistory *self);

/* For an `advance`, which pauses while the history is behind: waits a moment if it is. */
void fb_history_give_way (FbHistory *self);

/* Returns: (transfer full) (nullable): the next thing that the user should be told. */
char *fb_history_take_notice (FbHistory *self);

/* [history] Takes @past. */
typedef void (*FbPastFunc) (FbPast *past, gpointer user_data);

/* Takes @past, from fb_past_new(), and fills it in as of the last collection, unless @cancellable is
 * cancelled by then. That must live until @func is called. */
void fb_history_read (FbHistory *self, FbPast *past, const FbPastQuery *query, GCancellable *cancellable,
                      FbPastFunc func, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbHistory, fb_history_free)
