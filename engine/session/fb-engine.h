/* The one code path of every command: a model, its run, its undo history and perhaps its file.
 * It belongs to one thread, the control thread; flyball-cli and the tests use it inline. */
#pragma once

#include "engine/commands/fb-script.h"
#include "engine/history/fb-history.h"
#include "engine/session/fb-session-history.h"
#include "engine/store/fb-snapshot.h"
#include "engine/study/fb-study.h"
#include "engine/training/fb-journal.h"
#include "engine/training/fb-score.h"

typedef struct FbEngine FbEngine;

/* Any may be NULL. */
typedef struct
{
  void (*logged) (const FbEvent *event, gpointer user_data);

  /* An edit is stored and live. */
  void (*edited) (const FbEdit *edit, gpointer user_data);

  /* A line of the recording, with its end. */
  void (*recorded) (const char *line, gpointer user_data);

  /* A row of the variables given to fb_engine_set_sampled(). */
  FbRowFunc sampled;

  /* Called every few milliseconds of an `advance` that is not done. Returns FALSE to stop it there. */
  gboolean (*advancing) (gint64 end_us, gpointer user_data);

  gpointer user_data;
} FbEngineHooks;

/* Empty, frozen at time 0, and with no file. @hooks may be NULL. */
FbEngine *fb_engine_new (const FbEngineHooks *hooks);
void fb_engine_free (FbEngine *self);

const FbModel *fb_engine_get_model (const FbEngine *self);
FbRuntime *fb_engine_get_runtime (const FbEngine *self);
FbStatus fb_engine_get_status (FbEngine *self);

/* Whom it serves from now on: their role is enforced on commands, questions and studies, the log names them,
 * and undo is of their own edits. They have seen the model up to @seen_revision, or with FB_SEEN_ALL as it
 * is. At first it serves fb_user_new_owner(). */
void fb_engine_serve (FbEngine *self, const FbUser *user, guint64 seen_revision);

/* Operators have come to the plant, or left. While any is there, only they are a lesson's trainees. */
void fb_engine_count_operators (FbEngine *self, int n_more);
#define FB_SEEN_ALL G_MAXUINT64

/* What a replica has seen once it has every edit so far. In the `edited` hook, that edit is counted. */
guint64 fb_engine_get_revision (const FbEngine *self);

/* As in the status, but for any @user. */
void fb_engine_get_undo_state (FbEngine *self, const FbUser *user, gboolean *can_undo, gboolean *can_redo);

/* Returns: (transfer full): of FbProblem. */
GArray *fb_engine_list_problems (FbEngine *self);

/* Of FbSnapshot, in order of name. */
const GPtrArray *fb_engine_get_snapshots (const FbEngine *self);

/* The script that makes the model and its snapshots. Returns: (transfer full). */
char *fb_engine_print (const FbEngine *self);

/* See fb-session-questions.h. It sinks a floating @request. Returns: (transfer full). */
GVariant *fb_engine_ask (FbEngine *self, const char *kind, GVariant *request, GError **error);

/* Starts the lesson @name, and runs it to its end, by its model answer or with nothing done.
 * Returns: (transfer full). */
FbScore *fb_engine_take_lesson (FbEngine *self, const char *name, gboolean with_answer, GError **error);

/* A study of the plant as it is now. It sinks a floating @request. One of an unknown kind, or with a request
 * of the wrong type, is refused when it is run. Returns: (transfer full). */
FbStudy *fb_engine_make_study (FbEngine *self, const char *kind, GVariant *request);

/* Carries out the commands in order, as far as the first that is refused, whose line is @line. If any is
 * beyond the user's role, none is carried out. With FB_SUBMIT_WHOLE, it stops part-way only if an `advance`
 * is stopped or the project cannot be stored. */
gboolean fb_engine_execute (FbEngine *self, const FbScript *script, FbSubmitFlags flags, int *line,
                            GError **error);

/* Moves the modules to the latest code of their libraries, between two frames, and logs what has changed. It
 * is also done before and after each command. Returns FALSE if there was nothing to do. */
gboolean fb_engine_follow_libraries (FbEngine *self);

/* Passes what the frame thread has gathered to the hooks. Call it often while the plant runs. */
void fb_engine_collect (FbEngine *self);

/* Does what the clock is held for: fires triggers, or in a replay does what was done then. Call it while the
 * plant runs, whenever the bell rings. Returns FALSE if that froze the plant. */
gboolean fb_engine_tend (FbEngine *self);

/* Up to the present. */
const FbJournal *fb_engine_get_journal (FbEngine *self);

/* Has it take checkpoints as it runs, so that going back is quick. Else it replays from the last edit. */
void fb_engine_keep_checkpoints (FbEngine *self, gsize most_bytes);

/* Takes @variables, of FbRef. Each frame of the fastest among them gives a row. */
void fb_engine_set_sampled (FbEngine *self, GArray *variables);

void fb_engine_stop_recording (FbEngine *self);

/* ---- Files. A refusal names the file, and the line if there is one. ---- */

/* Carries out a script, or adds a project's model and snapshots. The file is only read. If the engine
 * already has a model, the file's items get new IDs. A plant that has not run yet goes to the file's opening
 * snapshot. */
gboolean fb_engine_run_file (FbEngine *self, GFile *file, const char *name, GError **error);

/* The same for a script that has been read. */
gboolean fb_engine_run_script (FbEngine *self, const FbScript *script, const char *name, GError **error);

/* Takes the model that a script ends with, and the snapshots that it spells out. It runs the plant only as
 * far as an edit needs its values. With @adds_trend, the tags of `record` become a trend if there is none. */
gboolean fb_engine_import (FbEngine *self, const FbScript *script, const char *name, gboolean adds_trend,
                           GError **error);

/* For an empty engine: takes up the project in its opening snapshot, or else where it was closed, and saves
 * to it from now on. */
gboolean fb_engine_open (FbEngine *self, const char *path, GError **error);

/* For a frozen plant: takes up the run that is saved beside the project at @path in place of its journal, and
 * records there from now on. Unless it is in the opening snapshot, the plant goes to where that run ended. */
void fb_engine_keep_history (FbEngine *self, const char *path, FbHistoryLimits limits);

/* NULL if it keeps none. */
FbHistory *fb_engine_get_history (const FbEngine *self);

/* For an open project. See fb_store_read_events(). */
GPtrArray *fb_engine_find_events (FbEngine *self, const FbEventFilter *filter, guint limit, GError **error);

/* Stores where the plant is, for the next fb_engine_open(), and all that waits to be stored. */
gboolean fb_engine_checkpoint (FbEngine *self, GError **error);

/* Whether events or results wait, because the project could not be written. */
gboolean fb_engine_is_behind (const FbEngine *self);

/* As a project if @path ends in .flyball, else as a script. */
gboolean fb_engine_save_copy (FbEngine *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbEngine, fb_engine_free)
