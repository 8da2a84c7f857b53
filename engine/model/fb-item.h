/* One thing in a model. Items are plain data; views read their fields, and only commands change them. */
#pragma once

#include "engine/model/fb-shape.h"

typedef guint32 FbId; /* from 1; never changes and is never reused */

/* A variable: a named one if `port` is 0, else the automatic one of that port of the module `id`.
 * An `id` of 0 is no variable. */
typedef struct
{
  FbId id;
  GQuark port; /* one of FbShape.keys */
} FbRef;

static inline gboolean
fb_ref_equal (FbRef a, FbRef b)
{
  return a.id == b.id && a.port == b.port;
}

/* For hash tables whose keys point to an FbRef. */
guint fb_ref_hash (gconstpointer ref);
gboolean fb_ref_key_equal (gconstpointer a, gconstpointer b);

typedef enum
{
  FB_ITEM_VARIABLE,
  FB_ITEM_MODULE,
  FB_ITEM_NOTE, /* with a height, it is a frame */
  FB_ITEM_TREND,
  FB_ITEM_WATCH,
  FB_ITEM_SHEET,
  FB_ITEM_COMPOSITE, /* a definition; its instances are modules */
  FB_ITEM_PANEL,
  FB_ITEM_INSTRUMENT,
  FB_ITEM_SYMBOL, /* a kind of instrument that the user made */
  FB_ITEM_ALARM,
  FB_ITEM_LINK, /* see fb-link-keys.h */
  FB_ITEM_MAP,  /* in a link */

  /* For training: see fb-training-keys.h. An effect is in a malfunction, and the last four in a lesson. */
  FB_ITEM_MALFUNCTION,
  FB_ITEM_EFFECT,
  FB_ITEM_LESSON,
  FB_ITEM_EVENT,
  FB_ITEM_ENDING,
  FB_ITEM_OBJECTIVE,
  FB_ITEM_ANSWER,
  FB_N_ITEM_KINDS
} FbItemKind;

/* See fb-composite.h. */
typedef enum
{
  FB_SCOPE_PLANT,
  FB_SCOPE_MEMBER, /* COMPOSITE/NAME: it is edited, and does not run */
  FB_SCOPE_PART,   /* INSTANCE/NAME: a member's copy, which runs, and is not edited */
} FbScope;

/* Station flags. */
typedef enum
{
  FB_FLAG_PANEL = 1 << 0,
  FB_FLAG_OPERATOR = 1 << 1,
  FB_FLAG_LOCAL = 1 << 2,
  FB_FLAG_EXTERNAL = 1 << 3,
} FbFlags;

#define FB_NOTE_WIDTH 240
#define FB_TREND_SPAN_US (120 * (gint64) G_USEC_PER_SEC)
#define FB_MAX_PENS 16
#define FB_MAX_WATCHED 1000

/* A module's port, a trend's pen, or a row of a watch list. */
typedef struct
{
  FbRef to;        /* the variable that it is bound to; none if the port has its own */
  double value;    /* the stored value of the port's own variable */
  gboolean is_own; /* an instance was given that value, so it does not follow the preset even if equal */
} FbBinding;

/* See fb-properties.h. */
typedef struct
{
  const char *key; /* interned, in lower case */
  char *value;
} FbItemProperty;

typedef struct
{
  FbItemKind kind;
  FbId id;
  guint64 revision; /* of the edit that last changed it */
  char *name;
  char *desc;   /* or NULL; a note's text, or a sheet's title */
  char *system; /* or NULL; see fb_model_get_system() */

  FbScope scope;
  FbId parent; /* its sheet, composite, instance, panel or symbol; 0 for the main sheet, or a sheet at the top
                */

  double x, y;      /* of its top left corner on the diagram; NAN until it is placed */
  gboolean flipped; /* its inputs are on the right */
  char *route;      /* or NULL: where the wires into it were moved by hand, in the diagram's own notation */

  int n_properties;
  FbItemProperty *properties; /* in order of key */

  int n_bindings;
  FbBinding *bindings; /* a module has one for each port of its shape */

  /* The items that have a binding to this variable, or to a port of this module, once for each such
   * binding and in no order. A variable's writer is among them. */
  guint n_users;
  FbId *users;

  union
  {
    struct
    {
      FbType type;
      FbFlags flags;
      double value;
      double low, high; /* the display range; NAN if not given */
      char *unit;       /* or NULL */
      FbRef writer;     /* the output that is bound to it, if any */
      FbRole role;      /* as a port of its composite, or 0 */
    } variable;

    struct
    {
      const FbShape *shape;
      gint64 step_us; /* 0 for a member that runs at its instance's step */
      gboolean disabled;
      guint rank;     /* its place in the listed order; those with 0 come last, by ID */
      char **options; /* NULL, or FB_MAX_OPTIONS entries with NULL for a preset */
      char *stream;   /* its first name, if it has been renamed; else NULL */
    } module;

    struct
    {
      double width, height;
    } note;

    struct
    {
      gint64 span_us;
    } trend;
  };
} FbItem;

/* The command that declares an item of @kind, such as "var". */
const char *fb_item_kind_name (FbItemKind kind);

/* "input", "parameter" or "output"; NULL for no role. */
const char *fb_role_name (FbRole role);

/* The key that names the parent of an item of @kind, which is also the kind of that parent. */
const char *fb_kind_get_parent_key (FbItemKind kind);

/* A malfunction, a lesson, or what is in one. */
static inline gboolean
fb_item_is_for_training (const FbItem *self)
{
  return self->kind >= FB_ITEM_MALFUNCTION;
}

/* What is in a malfunction or a lesson. */
static inline gboolean
fb_item_is_training_detail (const FbItem *self)
{
  return self->kind == FB_ITEM_EFFECT || self->kind > FB_ITEM_LESSON;
}

/* A trend or a watch list. */
static inline gboolean
fb_item_is_list (const FbItem *self)
{
  return self->kind == FB_ITEM_TREND || self->kind == FB_ITEM_WATCH;
}

/* What is in it goes when it is deleted. */
static inline gboolean
fb_item_is_container (const FbItem *self)
{
  return self->kind == FB_ITEM_SHEET || self->kind == FB_ITEM_COMPOSITE || self->kind == FB_ITEM_PANEL ||
         self->kind == FB_ITEM_SYMBOL || self->kind == FB_ITEM_LINK || self->kind == FB_ITEM_MALFUNCTION ||
         self->kind == FB_ITEM_LESSON;
}

/* A module whose algorithm is a composite. */
static inline gboolean
fb_item_is_instance (const FbItem *self)
{
  return self->kind == FB_ITEM_MODULE && self->module.shape != NULL &&
         self->module.shape->algorithm->output == NULL;
}

/* A module that computes: neither a member nor an instance. It may be disabled. */
static inline gboolean
fb_item_computes (const FbItem *self)
{
  return self->kind == FB_ITEM_MODULE && self->scope != FB_SCOPE_MEMBER && !fb_item_is_instance (self);
}

/* What follows the last / of a name, or all of it. */
const char *fb_name_get_local (const char *name);

FbItem *fb_item_new (FbItemKind kind, FbId id, const char *name);

/* The copy has no users. */
FbItem *fb_item_copy (const FbItem *self);
void fb_item_free (FbItem *self);

/* Whether they say the same, whatever their revisions, users and writers. */
gboolean fb_item_equal (const FbItem *a, const FbItem *b);

/* Whether they differ only in stored values and in what the run does not depend on. */
gboolean fb_item_runs_alike (const FbItem *a, const FbItem *b);

/* The port's own variable, in use or not. It also stands for the port itself. */
FbRef fb_module_get_port (const FbItem *module, int port);

/* The variable that a module's port is bound to: the one named, or else its own. */
FbRef fb_module_get_variable (const FbItem *module, int port);

/* The text of a module's option, or its preset. Never NULL. */
const char *fb_module_get_option (const FbItem *module, int option);

void fb_module_set_option (FbItem *module, int option, const char *text);
void fb_module_clear_options (FbItem *module);

/* The name that seeds its random stream. */
const char *fb_module_get_stream (const FbItem *module);

/* Such as "panel,operator". Returns: (transfer full). */
char *fb_flags_to_string (FbFlags flags);
gboolean fb_flags_parse (const char *text, FbFlags *flags, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbItem, fb_item_free)
