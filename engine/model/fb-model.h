/* What people edit: items and settings. A model belongs to one thread.
 *
 * An item's pointer is good only until the next edit; keep its ID instead. */
#pragma once

#include "engine/model/fb-error.h"
#include "engine/model/fb-item.h"

#define FB_MAX_ID 50000000
#define FB_MAX_DEPTH 16 /* of sheets under sheets, and of composites in composites */

/* The clock stays exact in a double up to here: about 285 years. */
#define FB_MAX_TIME_US ((gint64) 9e15)

typedef struct
{
  gint64 step_us; /* for modules declared from now on */
  gboolean listed;
  int rounds;
  guint32 seed;
} FbSettings;

typedef struct FbModel FbModel;

FbModel *fb_model_new (void);
void fb_model_free (FbModel *self);

const FbSettings *fb_model_get_settings (const FbModel *self);

/* How many edits it has had. */
guint64 fb_model_get_revision (const FbModel *self);

/* The ID that the next new item gets. */
FbId fb_model_get_next_id (const FbModel *self);

/* These return NULL if there is none. */
const FbItem *fb_model_get (const FbModel *self, FbId id);
const FbItem *fb_model_find (const FbModel *self, const char *name);

/* Walks the items in order of ID:
 *   for (const FbItem *item = NULL; (item = fb_model_next (model, item));) */
const FbItem *fb_model_next (const FbModel *self, const FbItem *item);

/* The same for those of one @kind, which does not touch the others. */
const FbItem *fb_model_next_of (const FbModel *self, FbItemKind kind, const FbItem *item);

/* @base if it is free, else with the next free number: PID, PID2, PID3. Returns: (transfer full). */
char *fb_model_make_name (const FbModel *self, const char *base);

/* The name after @name: PID2 after PID, LT-102 after LT-101. Returns: (transfer full). */
char *fb_name_count_up (const char *name);

/* A hash table whose keys are compared as names are. */
GHashTable *fb_name_table_new (GDestroyNotify free_name, GDestroyNotify free_value);

/* ---- Variables, named and automatic alike ---- */

typedef struct
{
  FbType type;
  FbFlags flags;
  FbRef writer;     /* the output that writes it, if any; for an alarm's state, the alarm */
  double value;     /* as stored */
  double low, high; /* the display range, or NAN */
  const char *unit; /* or NULL */
  const char *desc; /* or NULL; for an automatic variable, its module's */
} FbVariableInfo;

/* Returns FALSE if the model has no such variable. */
gboolean fb_model_describe (const FbModel *self, FbRef variable, FbVariableInfo *info);

/* The variable that TAG or MODULE.port means. */
gboolean fb_model_resolve (const FbModel *self, const char *tag, FbRef *variable, GError **error);

/* The same at the end of a pipe, where the name of a module means its first nozzle. */
gboolean fb_model_resolve_fluid (const FbModel *self, const char *tag, FbRef *variable, GError **error);

/* Like fb_model_find() and fb_shape_find(), but a miss is refused with the nearest name. */
const FbItem *fb_model_require (const FbModel *self, const char *name, GError **error);
int fb_module_require_port (const FbItem *module, const char *name, GError **error);

/* The index of its first output, or -1. */
int fb_module_get_first_output (const FbItem *module);

/* TAG or MODULE.port, which never needs quoting. Returns: (transfer full) (nullable). */
char *fb_model_dup_tag (const FbModel *self, FbRef variable);

/* The same, given the item that @variable names. */
char *fb_item_dup_tag (const FbItem *item, FbRef variable);

/* The same at the end of a pipe: the first nozzle of a vessel has the vessel's name. */
char *fb_item_dup_fluid_tag (const FbItem *item, FbRef variable);

/* Whether `connect` would wire @variable to a module's @port; if not, @error says why. */
gboolean fb_model_check_wire (const FbModel *self, FbRef variable, const FbItem *module, int port,
                              GError **error);

/* ---- What an edit did ---- */

typedef struct
{
  FbId id;
  FbItem *before;      /* a copy; NULL if the item is new */
  const FbItem *after; /* in the model; NULL if the item was deleted */
} FbChange;

/* Whether it is a change of a part that follows from that of its member or its instance. */
gboolean fb_change_is_implied (const FbChange *self);

typedef struct
{
  GArray *items; /* of FbChange, in order of ID; only those that differ */
  gboolean settings_changed;
} FbChanges;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbModel, fb_model_free)
