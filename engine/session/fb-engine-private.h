#pragma once

#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

struct FbEngine
{
  FbEngineHooks hooks;
  FbModel *model;
  FbRuntime *runtime;
  FbStore *store;     /* or NULL */
  FbHistory *history; /* or NULL */
  gboolean renumbers;
  gboolean is_reading_file; /* so it takes up an opening snapshot, if the plant has not run yet */

  GQueue undo, redo;       /* the latest first */
  GPtrArray *snapshots;    /* of FbSnapshot, in order of name */
  GHashTable *last_faults; /* a module's ID to the time of its last fault */
  GHashTable *presses;     /* the buttons that are down, by ID */
};

/* ---- fb-engine-edit.c ---- */

gboolean fb_engine_edit (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags,
                         int *line, GError **error);
gboolean fb_engine_undo (FbEngine *self, gboolean redo, GError **error);
void fb_engine_forget_undo (FbEngine *self);

/* ---- fb-engine-run.c ---- */

/* Any command that is not an edit. */
gboolean fb_engine_drive (FbEngine *self, const FbCommand *command, GError **error);

/* Puts the plant in @snapshot, and logs what started afresh; or with none, at its start. */
void fb_engine_go_back (FbEngine *self, const FbSnapshot *snapshot);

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

/* Lets go of the lifted buttons that the model has seen. Returns when the next will be, or FB_NEVER. */
gint64 fb_engine_lift_buttons (FbEngine *self);

/* No button is down in it, since no finger would lift it after a restore. Returns: (transfer full). */
FbState *fb_engine_take_snapshot (FbEngine *self);

/* ---- fb-engine-report.c ---- */

/* Stamped with the present times and user. Returns: (transfer full). */
FbEvent *fb_engine_make_event (FbEngine *self, FbEventKind kind, FbId item, const char *text);

/* Stores and announces @event, and takes it. */
void fb_engine_log (FbEngine *self, FbEvent *event);

/* The same for several, of FbEvent, which it does not take. */
void fb_engine_log_all (FbEngine *self, const GPtrArray *events);

/* Makes the trend's rows as frequent as the model now needs. */
void fb_engine_retime_samples (FbEngine *self);
