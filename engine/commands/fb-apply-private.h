/* Shared by the files that carry out edit commands. */
#pragma once

#include "engine/commands/fb-apply.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-tree.h"

typedef struct
{
  FbModel *model;
  FbEdit *edit;
  FbApplyContext context;
  int line;
  gboolean declaring; /* the present line makes its item */
  gboolean has_id;    /* it states an ID */
  GStringChunk *words;

  /* The `connect` lines whose module is declared later: a GPtrArray for each name. */
  GHashTable *early_connects;
  GPtrArray *early_pipes;  /* the `pipe` lines that wait for a later one */
  GArray *disturbed_nodes; /* the IDs of automatic Nodes whose ends have gone or moved */
  gboolean last_chance;
  gboolean has_updated_parts;

  GHashTable *declared_variables; /* the names of the `var` lines to come */
  GHashTable *declared_names;     /* of all its declarations, if the edit has a `pipe` */
  GHashTable *waiting_for;        /* a name, to a GPtrArray of the wires that need it */
  GHashTable *waiting_at;         /* a port, to its waiting wire */
  GHashTable *was_set;            /* the variables that the edit has set */
  GHashTable *placings;           /* an ID, to the sheet that it waits for */
  GHashTable *bookings;           /* the name of a part to come, to its ID and stream */
  GHashTable *descriptors;        /* a composite's ID, to its FbAlgorithm while that is known to be current */
  GArray *alarm_tags;             /* the tags that alarms and maps were given, to be checked at the end */
  GHashTable *streams;            /* the first names that modules have kept; NULL until they are needed */
  GPtrArray *moves;               /* of modules to another build of their library; NULL if there are none */

  FbId mapped_link; /* of the `map` line before, or 0 */
  guint32 last_map_number;
} FbApply;

typedef gboolean FbApplyFunc (FbApply *self, const FbCommand *command, GError **error);

/* Makes @line the one that a refusal names. */
void fb_apply_blame (FbApply *self, int line);

/* ---- fb-apply-attributes.c ---- */

/* Sets an attribute that is not a port or an option. Refuses a key that items of this kind lack. */
gboolean fb_apply_attribute (FbApply *self, FbItem *item, const FbPair *pair, GError **error);

/* All those of @command. Fails if @item is NULL. */
gboolean fb_apply_attributes (FbApply *self, FbItem *item, const FbCommand *command, GError **error);

/* The keys that fb_apply_attribute() takes. NULL-terminated. */
const char *const *fb_get_attribute_keys (FbItemKind kind);
gboolean fb_is_module_key (const char *word);

/* Puts @item on the sheet that @other is on, or waits for. */
void fb_apply_place_beside (FbApply *self, FbItem *item, const FbItem *other);

/* Puts the items that waited for their sheet on it. */
gboolean fb_apply_settle_sheets (FbApply *self, GError **error);

/* ---- fb-apply-properties.c ---- */

/* @key is in lower case. */
gboolean fb_apply_property (FbApply *self, FbItem *item, const char *key, const char *word, GError **error);

GArray *fb_alarm_tags_new (void);
gboolean fb_apply_check_alarm_tags (FbApply *self, GError **error);

/* Round a change of names: what each mention means before it, and its new spelling after. A mention of
 * something that has gone becomes @heir, if that is not NULL. */
GArray *fb_mentions_take (FbApply *self);
void fb_mentions_follow (FbApply *self, const GArray *mentions, const char *heir);

/* ---- fb-apply-maps.c ---- */

FbApplyFunc fb_apply_map;

gboolean fb_apply_map_number (FbApply *self, FbItem *map, const char *word, GError **error);

/* ---- fb-apply-items.c ---- */

FbApplyFunc fb_apply_var, fb_apply_plain, fb_apply_list, fb_apply_option, fb_apply_edit, fb_apply_set;

/* Adds the item that a declaring command names. */
FbItem *fb_apply_declare (FbApply *self, const FbCommand *command, FbItemKind kind, GError **error);

/* These refuse a part. */
gboolean fb_apply_check_editable (FbApply *self, const FbItem *item, GError **error);
const FbItem *fb_apply_require (FbApply *self, const char *name, GError **error);

/* ---- One command each, in the file of its name ---- */

FbApplyFunc fb_apply_rename, fb_apply_delete, fb_apply_drop, fb_apply_group, fb_apply_reorder;

/* Lists @moved, of FbItem, before or after @anchor. */
void fb_apply_list_beside (FbApply *self, const GPtrArray *moved, const FbItem *anchor, gboolean after);

/* ---- fb-apply-composites.c ---- */

FbApplyFunc fb_apply_composite;

gboolean fb_apply_check_composite_name (const char *name, GError **error);

const FbAlgorithm *fb_apply_describe (FbApply *self, const FbItem *composite, GError **error);

/* Instances get the ports that their composite has now: when the edit settles, or through these. The
 * first acts only if @tag names a port that an instance lacks. */
gboolean fb_apply_refresh_for (FbApply *self, const char *tag, GError **error);
gboolean fb_apply_refresh_instances (FbApply *self, const FbTree *tree, const FbItem *composite,
                                     GError **error);

/* Brings all instances, and their parts, into line with what has been edited. */
gboolean fb_apply_settle_composites (FbApply *self, GError **error);

/* ---- fb-apply-parts.c ---- */

FbApplyFunc fb_apply_part;

/* The part that will be named @name is to have this @id, unless that is 0, and @stream. */
void fb_parts_book (FbApply *self, const char *name, FbId id, const char *stream);

/* Gives the item @id the parts that it should have: none, if it is gone or is no instance. */
gboolean fb_parts_update (FbApply *self, const FbTree *tree, FbId id, GError **error);

/* Removes a part, and those inside it. */
void fb_parts_remove (FbApply *self, const FbTree *tree, FbId id);

/* Moves or removes the pens that show what a part no longer has. */
void fb_parts_mend_lists (FbApply *self);

/* Copies a module's algorithm and options. Takes @bindings, which has one for each of its ports. */
void fb_apply_copy_module (FbApply *self, FbItem *copy, const FbItem *original, FbBinding *bindings);

/* ---- fb-apply-libraries.c ---- */

FbApplyFunc fb_apply_datasheet;

/* The algorithm of the datasheet that a `module` line names, or NULL. */
const FbAlgorithm *fb_apply_find_stated (FbApply *self, const FbCommand *command);

/* Moves the modules that have been touched to the build that the context asks for. */
gboolean fb_apply_follow_libraries (FbApply *self, GError **error);
void fb_apply_report_moves (FbApply *self);

/* ---- fb-apply-modules.c ---- */

FbApplyFunc fb_apply_module, fb_apply_replace, fb_apply_connect, fb_apply_disconnect, fb_apply_enable;

gboolean fb_apply_edit_module (FbApply *self, FbItem *module, const FbCommand *command, GError **error);

const FbItem *fb_apply_require_module (FbApply *self, const char *name, GError **error);

/* Gives a new module a random stream of its own, if another has kept the one of its name. */
void fb_apply_choose_stream (FbApply *self, FbItem *module);

/* The port of @shape that takes over a module's port @p, or -1. */
int fb_apply_find_heir (const FbShape *old, int p, const FbShape *shape, gboolean replaced);

/* Gives a module other ports. Those of the same name keep their variables. */
void fb_apply_reshape (FbApply *self, const FbItem *module, const FbShape *shape, gboolean replaced);

/* Splits MODULE.port. Returns the port, or -1. With @may_grow, in3 adds an input to a module with two. */
int fb_apply_find_port (FbApply *self, const char *word, gboolean may_grow, const FbItem **module,
                        GError **error);

/* ---- fb-apply-pipes.c ---- */

FbApplyFunc fb_apply_pipe;

/* Carries out the `pipe` lines that still wait. */
gboolean fb_pipes_finish (FbApply *self, GError **error);

/* To be called before any port loses its binding, or moves to another sheet. `drop` does not, so that an undo
 * step does only what it says. */
void fb_pipes_disturb (FbApply *self, const FbItem *module, int port);

/* Removes the disturbed Nodes that join nothing, and moves the others to a sheet that has one of their ends.
 * Returns whether there were any. */
gboolean fb_pipes_tidy (FbApply *self);

/* ---- fb-apply-wires.c ---- */

void fb_wires_begin (FbApply *self, const FbCommand *commands, guint n_commands);
void fb_wires_end (FbApply *self);

/* What @tag means on the line of @item: in a composite, a name with no / is a member's. */
const char *fb_apply_qualify (FbApply *self, const FbItem *item, const char *tag);

void fb_wires_remove_pen (FbApply *self, const FbItem *list, int pen);

/* Binds a module's port or a trend's pen to @tag: now, or when a later line declares it. */
gboolean fb_wire (FbApply *self, FbId id, int binding, const char *tag, GError **error);

/* Gives a port its own variable again, with @value. */
void fb_unwire (FbApply *self, FbId id, int port, double value);

/* The tag that a port is waiting for, or NULL. */
const char *fb_wires_get_waiting (FbApply *self, FbRef port);
void fb_wires_cancel (FbApply *self, const FbItem *item, int binding);

/* Binds the wires that wait for @name. */
gboolean fb_wires_arrive (FbApply *self, const char *name, GError **error);

/* Binds the wires that still wait, or refuses the first that it cannot. */
gboolean fb_wires_finish (FbApply *self, gboolean with_pens, GError **error);

/* Moves the readers of @from to @to; if that is none, they keep the value that they last saw. */
void fb_wires_move_readers (FbApply *self, FbRef from, FbRef to);

/* Lets go of a port that is about to vanish. Its readers and its tag keep their present values. */
void fb_wires_release_port (FbApply *self, FbId id, int port);

/* The present value of a variable. */
double fb_apply_sample (FbApply *self, FbRef variable);

/* The same beneath any override or malfunction. */
double fb_apply_sample_truth (FbApply *self, FbRef variable);

/* Stores the value of a variable, and makes it the live one. */
void fb_apply_store (FbApply *self, FbRef variable, double value);
