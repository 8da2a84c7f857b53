/* A transaction on a model: the only way to change one. It keeps the indexes (names, users, writers)
 * true, and a copy of each item as it was, so that it can be undone whole. */
#pragma once

#include "engine/model/fb-model.h"

typedef struct FbEdit FbEdit;

/* A module that must start afresh, although the model may not show why. */
typedef struct
{
  FbId id;
  gboolean resumes; /* see fb_resumes() */
} FbRestart;

/* A model has one edit at a time. */
FbEdit *fb_edit_begin (FbModel *model);

/* Undoes the edit, unless it was kept. */
void fb_edit_free (FbEdit *self);

/* ---- Changing ---- */

/* The line that is to be blamed for what is touched from now on. */
void fb_edit_set_line (FbEdit *self, int line);

FbSettings *fb_edit_touch_settings (FbEdit *self);

/* Uses up the IDs below @next_id. */
void fb_edit_reserve_ids (FbEdit *self, FbId next_id);

/* Returns the item, for its fields to be changed: all but its name, users and bindings' targets. */
FbItem *fb_edit_touch (FbEdit *self, FbId id);

/* With an @id of 0, it gets the next. COMPOSITE/NAME makes a member. Returns NULL if the name or the ID
 * cannot be had. */
FbItem *fb_edit_add (FbEdit *self, FbItemKind kind, FbId id, const char *name, GError **error);

/* The same for the copy of @member in @instance. */
FbItem *fb_edit_add_part (FbEdit *self, const FbItem *instance, const FbItem *member, FbId id,
                          GError **error);

/* Those that use it must let go, or it must be added again, before the edit is finished. */
void fb_edit_remove (FbEdit *self, FbId id);

/* A member or a part keeps the name of its parent in front. */
gboolean fb_edit_rename (FbEdit *self, FbId id, const char *name, GError **error);

/* Points one binding at @to, or at nothing. An output may be bound only to a free named variable. */
void fb_edit_bind (FbEdit *self, FbId id, int binding, FbRef to);

/* Replaces all of an item's bindings, and the @shape of a module with them. Takes @bindings. */
void fb_edit_rebind (FbEdit *self, FbId id, const FbShape *shape, FbBinding *bindings, int n_bindings);

/* Record what a change of the model cannot say. */
void fb_edit_note_set (FbEdit *self, FbRef variable);
void fb_edit_note_restart (FbEdit *self, FbId id, gboolean resumes);

/* The items touched so far, in order, with the line to blame for each. Returns 0 after the last. */
FbId fb_edit_get_touched (const FbEdit *self, guint index, int *line);

/* The set of every `stream` that a module has now. Returns: (transfer full). */
GHashTable *fb_edit_list_streams (const FbEdit *self);

/* ---- Ending ---- */

/* Checks all that was touched, and its users. On failure, @line says which line did it. */
gboolean fb_edit_finish (FbEdit *self, int *line, GError **error);

/* Makes a finished edit last. */
void fb_edit_keep (FbEdit *self);

/* These describe a finished edit. */
const FbModel *fb_edit_get_model (const FbEdit *self);
const FbChanges *fb_edit_get_changes (const FbEdit *self);
const FbSettings *fb_edit_get_old_settings (const FbEdit *self);

/* The item as it was before the edit, or NULL. */
const FbItem *fb_edit_get_old (const FbEdit *self, FbId id);

/* Of FbRef: the variables whose live value must become the stored one. */
const GArray *fb_edit_get_sets (const FbEdit *self);

/* Of FbRestart. */
const GArray *fb_edit_get_restarts (const FbEdit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbEdit, fb_edit_free)
