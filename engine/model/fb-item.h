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
  FB_ITEM_NOTE,
  FB_ITEM_TREND,
} FbItemKind;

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

/* A module's port, or a trend's pen. */
typedef struct
{
  FbRef to;     /* the variable that it is bound to; none if the port has its own */
  double value; /* the stored value of the port's own variable */
} FbBinding;

typedef struct
{
  FbItemKind kind;
  FbId id;
  guint64 revision; /* of the edit that last changed it */
  char *name;
  char *desc;   /* or NULL; a note's text */
  char *system; /* or NULL */
  double x, y;  /* of its top left corner on the diagram; NAN until it is placed */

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
    } variable;

    struct
    {
      const FbShape *shape;
      gint64 step_us;
      gboolean disabled;
      char **options; /* NULL, or FB_MAX_OPTIONS entries with NULL for a preset */
      char *stream;   /* its first name, if it has been renamed; else NULL */
    } module;

    struct
    {
      double width;
    } note;

    struct
    {
      gint64 span_us;
    } trend;
  };
} FbItem;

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
