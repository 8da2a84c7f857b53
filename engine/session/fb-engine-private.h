#pragma once

#include "engine/session/fb-engine.h"
#include "engine/store/fb-store.h"

struct FbEngine
{
  FbEngineHooks hooks;
  FbModel *model;
  FbRuntime *runtime;
  FbStore *store; /* or NULL */
  gboolean renumbers;

  GQueue undo, redo;       /* the latest first */
  GHashTable *snapshots;   /* FbState by name */
  GHashTable *last_faults; /* a module's ID to the time of its last fault */
};

/* ---- fb-engine-edit.c ---- */

gboolean fb_engine_edit (FbEngine *self, const FbCommand *commands, guint n_commands, FbSubmitFlags flags,
                         int *line, GError **error);
gboolean fb_engine_undo (FbEngine *self, gboolean redo, GError **error);
void fb_engine_forget_undo (FbEngine *self);

/* ---- fb-engine-run.c ---- */

/* Any command that is not an edit. */
gboolean fb_engine_drive (FbEngine *self, const FbCommand *command, GError **error);

/* ---- fb-engine-report.c ---- */

/* Stamped with the present times and user. Returns: (transfer full). */
FbEvent *fb_engine_make_event (FbEngine *self, FbEventKind kind, FbId item, const char *text);

/* Stores and announces @event, and takes it. */
void fb_engine_log (FbEngine *self, FbEvent *event);

/* Makes the trend's rows as frequent as the model now needs. */
void fb_engine_retime_samples (FbEngine *self);

/* ---- fb-engine-files.c ---- */

/* Stores @snapshot, if there is a project. */
gboolean fb_engine_store_snapshot (FbEngine *self, const char *name, const FbState *snapshot, GError **error);
