#pragma once

#include "engine/commands/fb-apply.h"
#include "engine/libraries/fb-library-set.h"
#include "engine/session/fb-engine.h"
#include "engine/session/fb-ledger.h"
#include "engine/session/fb-permits.h"
#include "engine/store/fb-store.h"

typedef struct FbEngineLinks FbEngineLinks;
typedef struct FbArrears FbArrears;

struct FbEngine
{
  FbEngineHooks hooks;
  FbModel *model;
  FbRuntime *runtime;
  FbStore *store;       /* or NULL */
  FbHistory *history;   /* or NULL */
  FbEngineLinks *links; /* NULL unless it may start links */
  FbArrears *arrears;   /* NULL unless something waits to be stored */
  gboolean has_told_arrears;
  FbUser *user;
  guint64 seen_revision;
  int n_operators;
  guint n_endings; /* of lessons */
  gboolean renumbers;
  gboolean is_reading_file; /* so it takes up an opening snapshot, if the plant has not run yet */

  gboolean has_original_clock; /* it rehearses for an engine that can `run` */

  guint64 revision; /* how many edits it has had; a twin goes on from its original */
  FbLedger *ledger;
  GHashTable *steps;       /* a user's name to their undo and redo steps */
  GPtrArray *snapshots;    /* of FbSnapshot, in order of name */
  GHashTable *last_faults; /* a module's ID to the time of its last fault */
  GHashTable *presses;     /* the buttons that are down, by ID */

  FbJournal *journal;
  gboolean keeps_checkpoints;
  guint opened_in; /* the branch of the snapshot that the project was opened in, or 0 */
  GArray *cues;    /* of FbCue, while the journal is replayed; else NULL */
  guint next_cue;
  const FbAction *trigger; /* that is being carried out, or NULL */
  char *label;             /* for the upsets that are given now, or NULL */

  gboolean is_fixed;  /* it is a crew's plant, whose model cannot be edited */
  GPtrArray *results; /* of FbScore, by number; NULL until they are needed */
  GArray *lessons;    /* of FbId, as they were at `lessons_revision`; or NULL */
  guint64 lessons_revision;

  const FbLibrarySet *libraries; /* that it has followed; NULL for a copy, which stays as it is */
  gboolean must_follow; /* an edit has left a module that is behind, or whose problem may have changed */
  gboolean is_opening;  /* so the model must stay just as the project has it */
  GPtrArray *moves;     /* of FbEvent: what the edit under way has to say of libraries */
  GHashTable *library_problems; /* a module's ID to why it lacks the latest code */
};

/* ---- fb-engine.c ---- */

/* Takes @model and @runtime. */
FbEngine *fb_engine_adopt (FbModel *model, FbRuntime *runtime, const FbEngineHooks *hooks);

/* An engine of the study's own, as the plant was when that was made. Its triggers fire. It has no file and no
 * snapshots. */
FbEngine *fb_engine_open_copy (const FbStudy *study, const FbEngineHooks *hooks, GError **error);

/* ---- fb-engine-edit.c ---- */

gboolean fb_engine_edit (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags,
                         int *line, GError **error);
gboolean fb_engine_undo (FbEngine *self, gboolean redo, GError **error);

/* Returns: (transfer full): the edit, applied and checked, which is undone when it is freed. */
FbEdit *fb_engine_draft (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags,
                         int *line, GError **error);

/* For an edit of the live plant. */
FbApplyContext fb_engine_get_context (FbEngine *self);

/* Stores @edit, makes it live and announces it. With no @summary, it is not logged. */
gboolean fb_engine_commit (FbEngine *self, FbEdit *edit, const char *summary, GError **error);

/* For `steps`. */
GHashTable *fb_undo_steps_new (void);

/* Gives a new engine the ledger of @original, and the undo steps of the user whom that serves. */
void fb_engine_copy_edits (FbEngine *self, const FbEngine *original);

/* ---- fb-engine-arrears.c ---- */

void fb_arrears_free (FbArrears *self);

/* These two keep what cannot be stored for later. The second is for a result that the engine has. */
void fb_engine_store_events (FbEngine *self, const GPtrArray *events);
void fb_engine_owe_result (FbEngine *self, guint number, const GError *failure);

/* Logs why something waits, unless it has. */
void fb_engine_tell_arrears (FbEngine *self);

/* Stores the events and results that wait. */
gboolean fb_engine_catch_up (FbEngine *self, GError **error);

/* Adds all that waits to the copy of the project at @path. */
gboolean fb_engine_complete_copy (FbEngine *self, const char *path, GError **error);

void fb_engine_add_storage_problem (FbEngine *self, GArray *problems);

/* ---- fb-engine-libraries.c ---- */

/* The first is the `report` of an edit's context. The second is called once the edit is live. */
void fb_engine_note_move (FbId module, const char *text, gboolean has_lost, gpointer data);
void fb_engine_note_libraries (FbEngine *self, const FbEdit *edit);

void fb_engine_add_library_problems (FbEngine *self, GArray *problems);

/* ---- fb-engine-load.c ---- */

GVariant *fb_engine_answer_load (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_costs (FbEngine *self, GVariant *request, GError **error);

/* ---- fb-engine-whole.c ---- */

/* Whether every command would be accepted. It changes nothing. */
gboolean fb_engine_rehearse (FbEngine *self, const FbScript *script, FbSubmitFlags flags, int *line,
                             GError **error);

/* ---- fb-engine-run.c ---- */

/* Any command that is not an edit. */
gboolean fb_engine_drive (FbEngine *self, const FbCommand *command, GError **error);

/* The duration of an `advance` that is given at @now_us. */
gboolean fb_read_advance (const char *word, gint64 now_us, gint64 *duration_us, GError **error);

/* ---- fb-engine-timeline.c ---- */

/* Gives a new engine, which is where @original is, that one's journal and replay. */
void fb_engine_copy_past (FbEngine *self, FbEngine *original);

/* Puts the plant in @snapshot, and logs what started afresh; or with none, at its start. */
void fb_engine_go_back (FbEngine *self, const FbSnapshot *snapshot);

/* The journal, up to the present. */
FbJournal *fb_engine_reach (FbEngine *self);

/* The branch that a snapshot of this moment is to name. */
guint fb_engine_find_branch (FbEngine *self);

/* These three are for a frozen plant. The first begins a branch where it is, in the lineage of @parent, which
 * may be 0. The second has @tip go on from where it is, at the end of that. The third puts it there first. */
void fb_engine_begin_branch (FbEngine *self, guint parent, const char *origin, gboolean is_cold);
void fb_engine_go_on (FbEngine *self, FbBranch *tip);
void fb_engine_go_to_end (FbEngine *self, FbBranch *tip);

/* Of checkpoints. */
gint64 fb_engine_get_spacing_us (FbEngine *self);

/* `seek` and `backtrack`. */
gboolean fb_engine_travel (FbEngine *self, const FbCommand *command, GError **error);

/* In a replay, begins a branch here. */
void fb_engine_take_over (FbEngine *self);

/* In a replay, does what was done at this time. Returns FALSE if it has come to the end, and is over. */
gboolean fb_engine_follow_cues (FbEngine *self);

/* Takes one if it is due. Returns when the next is, or FB_NEVER. */
gint64 fb_engine_take_checkpoint (FbEngine *self);

/* Each of these changes the run and its journal, taking over from a replay. The first returns the time. */
gint64 fb_engine_act (FbEngine *self, const FbAction *action);
void fb_engine_make_live (FbEngine *self, const FbEdit *edit);

/* ---- fb-engine-record.c ---- */

/* Saves the last of the run, if a history is kept. */
void fb_engine_close_history (FbEngine *self);

/* ---- fb-engine-upset.c ---- */

/* `override`, `release`, `fail` and `clear`. The first only reads one; the second completes @event. */
gboolean fb_engine_read_upset (FbEngine *self, const FbCommand *command, FbAction *action, GError **error);
gboolean fb_engine_upset (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error);

gboolean fb_engine_check_room (FbEngine *self, guint n_more, GError **error);

/* ---- fb-engine-triggers.c ---- */

gboolean fb_engine_arm (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error);
gboolean fb_engine_disarm (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error);

/* Whether a trigger would accept the command @text. */
gboolean fb_engine_try_text (FbEngine *self, const char *text, GError **error);

/* Returns FALSE if one of them froze the plant. */
gboolean fb_engine_fire_triggers (FbEngine *self);

/* ---- fb-engine-catalogue.c ---- */

/* Whether it is `inject`, or `clear` of a malfunction of the catalogue. */
gboolean fb_engine_is_of_catalogue (FbEngine *self, const FbCommand *command);

/* Either of those. It completes @event; with none, it only checks. */
gboolean fb_engine_inject (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error);

/* ---- fb-engine-lesson*.c ---- */

gboolean fb_engine_start_lesson (FbEngine *self, const FbCommand *command, GError **error);
gboolean fb_engine_stop_lesson (FbEngine *self, GError **error);
gboolean fb_engine_judge (FbEngine *self, const FbCommand *command, GError **error);
gboolean fb_engine_remark (FbEngine *self, const FbCommand *command, GError **error);

/* After a takeover. A moment is before the commands given then, so at a lesson's first it is armed again. */
void fb_engine_keep_lesson (FbEngine *self, guint left_branch);

/* Edits the lessons that start from a snapshot that has been renamed. */
gboolean fb_engine_follow_initial (FbEngine *self, const char *old_name, const char *name, GError **error);

/* FB_STUDY_LESSON_CHECK, and its context: the model with its snapshots. */
GVariant *fb_engine_check_lesson (FbStudy *study, GVariant *request, GError **error);
GVariant *fb_engine_print_for_check (FbEngine *self);

/* Gives a new engine the results of @original, without their events. */
void fb_engine_copy_results (FbEngine *self, FbEngine *original);

/* The highest that a result names, or 0. */
guint fb_engine_find_last_scored_branch (FbEngine *self);

/* Of the lessons whose initial condition is missing. */
void fb_engine_add_lesson_problems (FbEngine *self, GArray *problems);

/* ---- fb-engine-snapshots.c ---- */

/* `snapshot`, `restore`, `revise` and `forget`. */
gboolean fb_engine_use_snapshot (FbEngine *self, const FbCommand *command, GError **error);

/* `saved` and its `state` lines. */
gboolean fb_engine_declare_snapshot (FbEngine *self, const FbCommand *commands, guint n_commands, int *line,
                                     GError **error);

/* Takes @snapshot, in place of any of its name. It does not store it. */
void fb_engine_put_snapshot (FbEngine *self, FbSnapshot *snapshot);

/* These return NULL if there is none. */
FbSnapshot *fb_engine_find_snapshot (FbEngine *self, const char *name);
FbSnapshot *fb_engine_get_opening (FbEngine *self);

/* Logs the modules that took no state from @snapshot, which has just been restored. */
void fb_engine_report_afresh (FbEngine *self, const FbSnapshot *snapshot);

/* ---- fb-engine-operate.c ---- */

/* `write`, `press`, `lift`, `ack`, `shelve` and `unshelve`. Completes @event. */
gboolean fb_engine_operate (FbEngine *self, const FbCommand *command, FbEvent *event, GError **error);

/* Whether it would be accepted. */
gboolean fb_engine_check_operation (FbEngine *self, const FbCommand *command, GError **error);

/* Lets go of the lifted buttons that the model has seen. Returns when the next will be, or FB_NEVER. */
gint64 fb_engine_lift_buttons (FbEngine *self);

/* No button is down in it, since no finger would lift it after a restore. Returns: (transfer full). */
FbState *fb_engine_take_snapshot (FbEngine *self);

/* The buttons that are down, each with the time by which the model has seen it, as a floating "a(ux)". In a
 * copy, the second presses them until then. */
GVariant *fb_engine_list_presses (FbEngine *self);
void fb_engine_finish_presses (FbEngine *self, GVariant *presses);

/* ---- fb-engine-report.c ---- */

/* Stamped with the present times and user. Returns: (transfer full). */
FbEvent *fb_engine_make_event (FbEngine *self, FbEventKind kind, FbId item, const char *text);

/* Stores and announces @event, and takes it. */
void fb_engine_log (FbEngine *self, FbEvent *event);

/* The same for several, of FbEvent, which it does not take. */
void fb_engine_log_all (FbEngine *self, const GPtrArray *events);

/* Makes the trend's rows as frequent as the model now needs. */
void fb_engine_retime_samples (FbEngine *self);

/* The same as fb_engine_set_sampled() for an engine with no `recorded` hook, but an `advance` loses no row.
 * The caller keeps @variables. */
void fb_engine_sample_all (FbEngine *self, GArray *variables);

/* ---- fb-engine-tune.c ---- */

/* Its context is fb_engine_list_presses(). */
GVariant *fb_engine_tune (FbStudy *study, GVariant *request, GError **error);

/* ---- fb-engine-ahead.c ---- */

/* Its context is fb_engine_list_presses(). */
GVariant *fb_engine_look_ahead (FbStudy *study, GVariant *request, GError **error);

/* ---- fb-ask-*.c. An answer may be floating. ---- */

GVariant *fb_engine_answer_users (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_add_user (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_remove_user (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_copy (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_model (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_values (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_log (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_entries (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_lineage (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_timeline (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_lesson_draft (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_report (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_results (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_score (FbEngine *self, GVariant *request, GError **error);
GVariant *fb_engine_answer_upsets (FbEngine *self, GVariant *request, GError **error);
