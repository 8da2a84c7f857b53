/* Shared by the files that carry out edit commands. */
#pragma once

#include "engine/commands/fb-apply.h"

typedef struct
{
  FbModel *model;
  FbEdit *edit;
  FbApplyContext context;
  int line;
  gboolean declaring; /* the present line makes its item */

  /* The `connect` lines whose module is declared later. They run after the last line. */
  GPtrArray *early_connects;
  gboolean last_chance;

  GHashTable *declared_variables; /* the names of the `var` lines to come */
  GHashTable *waiting_for;        /* a name, to a GPtrArray of the wires that need it */
  GHashTable *waiting_at;         /* a port, to its waiting wire */
  GHashTable *was_set;            /* the variables that the edit has set */
} FbApply;

typedef gboolean FbApplyFunc (FbApply *self, const FbCommand *command, GError **error);

/* ---- fb-apply-items.c ---- */

FbApplyFunc fb_apply_var, fb_apply_note, fb_apply_trend, fb_apply_option, fb_apply_edit, fb_apply_set,
    fb_apply_rename, fb_apply_delete, fb_apply_drop;

/* Adds the item that a declaring command names. */
FbItem *fb_apply_declare (FbApply *self, const FbCommand *command, FbItemKind kind, GError **error);

/* Sets an attribute that is not a port or an option. Refuses a key that items of this kind lack. */
gboolean fb_apply_attribute (FbApply *self, FbItem *item, const FbPair *pair, GError **error);

/* The keys that fb_apply_attribute() takes. NULL-terminated. */
const char *const *fb_get_attribute_keys (FbItemKind kind);

/* ---- fb-apply-modules.c ---- */

FbApplyFunc fb_apply_module, fb_apply_replace, fb_apply_connect, fb_apply_disconnect, fb_apply_enable;

gboolean fb_apply_edit_module (FbApply *self, FbItem *module, const FbCommand *command, GError **error);

/* Splits MODULE.port. Returns the port, or -1. With @may_grow, in3 adds an input to a module with two. */
int fb_apply_find_port (FbApply *self, const char *word, gboolean may_grow, const FbItem **module,
                        GError **error);

/* ---- fb-apply-wires.c ---- */

void fb_wires_begin (FbApply *self, const FbCommand *commands, guint n_commands);
void fb_wires_end (FbApply *self);

/* Binds a module's port or a trend's pen to @tag: now, or when a later line declares it. */
gboolean fb_wire (FbApply *self, FbId id, int binding, const char *tag, GError **error);

/* Gives a port its own variable again, with @value. */
void fb_unwire (FbApply *self, FbId id, int port, double value);

/* The tag that a port is waiting for, or NULL. */
const char *fb_wires_get_waiting (FbApply *self, FbRef port);
void fb_wires_cancel (FbApply *self, const FbItem *item, int binding);

/* Binds the wires that wait for @name. */
gboolean fb_wires_arrive (FbApply *self, const char *name, GError **error);

/* Refuses the first wire that still waits. */
gboolean fb_wires_finish (FbApply *self, GError **error);

/* Moves the readers of @from to @to; if that is none, they keep the value that they last saw. */
void fb_wires_move_readers (FbApply *self, FbRef from, FbRef to);

/* Lets go of a port that is about to vanish. Its readers and its tag keep their present values. */
void fb_wires_release_port (FbApply *self, FbId id, int port);

/* The present value of a variable. */
double fb_apply_sample (FbApply *self, FbRef variable);

/* Stores the value of a variable, and makes it the live one. */
void fb_apply_store (FbApply *self, FbRef variable, double value);
