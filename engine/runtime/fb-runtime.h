/* A run of a model, as the control thread sees it. Each function prepares what it can here, and then
 * does the rest between two frames: on the frame thread if there is one, else inline. */
#pragma once

#include "engine/model/fb-edit.h"
#include "engine/runtime/fb-pacer.h"

typedef struct FbRuntime FbRuntime;

/* Frozen at time 0. @model must outlive it, and every edit to it must be passed on. */
FbRuntime *fb_runtime_new (const FbModel *model);

/* The same in @snapshot, which may be NULL. */
FbRuntime *fb_runtime_new_at (const FbModel *model, const FbState *snapshot);
void fb_runtime_free (FbRuntime *self);

/* Starts the frame thread, without which the plant moves only by fb_runtime_advance(). */
void fb_runtime_start_thread (FbRuntime *self);
gboolean fb_runtime_has_thread (const FbRuntime *self);

/* ---- Changing the run ---- */

/* Makes a finished edit live. It builds a new plan only if the edit needs one. */
void fb_runtime_apply (FbRuntime *self, const FbEdit *edit);

/* The same, and at that moment the scribe takes up @recorded, of FbRef, unless that is NULL. */
void fb_runtime_apply_recording (FbRuntime *self, const FbEdit *edit, GArray *recorded);

/* With @wants, the next edit, if it changes the run, leaves a snapshot of the very moment after it. */
void fb_runtime_want_aftermath (FbRuntime *self, gboolean wants);

/* Returns: (transfer full) (nullable). */
FbState *fb_runtime_take_aftermath (FbRuntime *self);

/* Returns the time at which it was done. One on a variable that is gone does nothing. An action that stays
 * in the scenario must be from fb_action_new(). */
gint64 fb_runtime_act (FbRuntime *self, FbAction *action);

/* Returns: (transfer full). */
FbState *fb_runtime_snapshot (FbRuntime *self);

/* With no @snapshot, goes back to the start. */
void fb_runtime_restore (FbRuntime *self, const FbState *snapshot);

/* ---- Time ---- */

void fb_runtime_set_running (FbRuntime *self, gboolean running);
void fb_runtime_set_speed (FbRuntime *self, double speed);

/* Returns the clock. @pace may be NULL. */
gint64 fb_runtime_get_time_us (FbRuntime *self, FbPace *pace);

/* Runs some milliseconds' worth of the frames before @end_us. Returns TRUE when all have run; until
 * then, collect, see to what holds the clock, and call again. */
gboolean fb_runtime_advance (FbRuntime *self, gint64 end_us);

/* Runs the next frame, and moves the clock to the one after. Returns FALSE if the clock is held first. */
gboolean fb_runtime_step (FbRuntime *self);

/* Holds the clock when it comes to @time_us. FB_NEVER lets it go. */
void fb_runtime_pause_at (FbRuntime *self, gint64 time_us);

/* The trigger that holds the clock now, or NULL. If there is one, the clock is paused too, so that it can be
 * disarmed and carried out. Returns: (transfer full). */
FbAction *fb_runtime_take_due (FbRuntime *self, guint *number);

/* In a replay no trigger fires, since the journal has what they did, and the scribe rests. */
void fb_runtime_set_replaying (FbRuntime *self, gboolean is_replaying);

/* Before the frame thread starts: it is to post @bell whenever the clock is held. */
void fb_runtime_set_bell (FbRuntime *self, sem_t *bell);

/* ---- Looking ---- */

/* @variables is of FbRef. All the readings are from one moment, which it returns. */
gint64 fb_runtime_read (FbRuntime *self, const GArray *variables, FbReading *readings);

/* For an FbApplyContext: the value that an output or a named variable has in the plan that is running;
 * with @is_true, beneath any override or malfunction. */
gboolean fb_runtime_sample (FbRuntime *self, FbRef variable, gboolean is_true, double *value);
gboolean fb_runtime_has_started (FbRuntime *self, FbId module);

/* Takes @tap, which may be NULL. Collect first, or the old one's last rows are lost. */
void fb_runtime_set_tap (FbRuntime *self, FbTapKind kind, FbTap *tap);
FbTap *fb_runtime_get_tap (const FbRuntime *self, FbTapKind kind);

/* The caller keeps @scribe. @recorded is of FbRef. Both are NULL to stop recording. */
void fb_runtime_set_scribe (FbRuntime *self, FbScribe *scribe, GArray *recorded);

/* Takes the faults so far, and turns the page of each tap and of the alarms' news. */
void fb_runtime_collect (FbRuntime *self, FbFaults *faults);

/* Lists the modules that are bad or clamped now. */
void fb_runtime_list_marked (FbRuntime *self, FbFaults *marked);

/* Fills the empty @scenario. Both leave out the malfunctions that are over. */
void fb_runtime_copy_scenario (FbRuntime *self, FbScenario *scenario);
guint fb_runtime_count_triggers (const FbRuntime *self);
guint fb_runtime_count_upsets (FbRuntime *self);

const FbPlan *fb_runtime_get_plan (const FbRuntime *self);

/* ---- Alarms ---- */

/* Returns: (transfer full): of FbAlarmStatus, in order of ID. */
GArray *fb_runtime_list_alarms (FbRuntime *self);

/* What the last fb_runtime_collect() took. */
const FbAlarmNews *fb_runtime_get_news (const FbRuntime *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbRuntime, fb_runtime_free)
