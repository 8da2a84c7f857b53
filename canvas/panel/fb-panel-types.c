#include "canvas/panel/fb-panel-symbols.h"
#include "engine/commands/fb-clip.h"
#include "engine/libraries/fb-libraries.h"
#include "engine/sdk/fb-words.h"
#include "widgets-lib/instruments/fb-c-instrument.h"
#include "widgets-lib/instruments/fb-face.h"
#include "widgets-lib/instruments/fb-svg-instrument.h"

/* The type of a symbol as it once was. An edit makes a new one, so that its uses can tell. */
typedef struct
{
  FbInstrumentType type;
  FbPanelTypes *types;
  FbId id;
  GArray *properties;
  GStringChunk *strings;
} Descriptor;

typedef struct
{
  guint64 revision;          /* of the model when it was last looked at, plus 1 */
  gconstpointer instruments; /* the list of them then */
  gboolean is_open;          /* it is being looked at */
  char *signature;
  Descriptor *descriptor;
  GError *error;
  guint n_parts;
  char *svg;
  FbInstrumentType *svg_type;
} Symbol;

struct FbPanelTypes
{
  const FbModel *model;
  guint64 revision;    /* of `members`, plus 1 */
  GHashTable *members; /* by container */
  GPtrArray *none;
  GHashTable *symbols; /* by ID */
  GPtrArray *descriptors, *svg_types;
  int depth;
};

static void
descriptor_free (gpointer data)
{
  Descriptor *self = data;

  g_array_unref (self->properties);
  g_string_chunk_free (self->strings);
  g_free (self);
}

static void
symbol_free (gpointer data)
{
  Symbol *self = data;

  g_clear_error (&self->error);
  g_free (self->signature);
  g_free (self->svg);
  g_free (self);
}

FbPanelTypes *
fb_panel_types_new (const FbModel *model)
{
  FbPanelTypes *self = g_new0 (FbPanelTypes, 1);

  self->model = model;
  self->members = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  self->none = g_ptr_array_new ();
  self->symbols = g_hash_table_new_full (NULL, NULL, NULL, symbol_free);
  self->descriptors = g_ptr_array_new_with_free_func (descriptor_free);
  self->svg_types = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_svg_instrument_type_free);
  return self;
}

void
fb_panel_types_free (FbPanelTypes *self)
{
  g_hash_table_unref (self->members);
  g_ptr_array_unref (self->none);
  g_hash_table_unref (self->symbols);
  g_ptr_array_unref (self->descriptors);
  g_ptr_array_unref (self->svg_types);
  g_free (self);
}

const FbModel *
fb_panel_types_get_model (FbPanelTypes *self)
{
  return self->model;
}

const FbInstrumentType *const *
fb_panel_list_instruments (void)
{
  static GMutex mutex;
  static const FbLibrarySet *taken;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  const FbLibrarySet *set = fb_libraries_get ();

  if (set != taken)
    {
      g_autoptr (GPtrArray) loaded = g_ptr_array_new_null_terminated (0, NULL, TRUE);

      for (guint i = 0; i < set->libraries->len; i++)
        {
          const FbLibraryEntry *library = ((FbLibrary *) set->libraries->pdata[i])->entry;

          for (int n = 0; library && library->instruments && library->instruments[n]; n++)
            g_ptr_array_add (loaded, (gpointer) fb_c_instrument_type_get (library->instruments[n]));
        }
      fb_instrument_types_set_loaded ((const FbInstrumentType *const *) loaded->pdata);
      taken = set;
    }
  return fb_instrument_types_list ();
}

/* ---- Members ---- */

static int
compare_heights (gconstpointer a, gconstpointer b)
{
  double one = fb_panel_get_number (*(FbItem **) a, "z"), other = fb_panel_get_number (*(FbItem **) b, "z");

  return (one > other) - (one < other);
}

/* The sort is stable, so the newer of two at one height is in front. */
static void
sort_members (gpointer container, gpointer members, gpointer unused)
{
  g_ptr_array_sort (members, compare_heights);
}

const GPtrArray *
fb_panel_types_list_members (FbPanelTypes *self, FbId container)
{
  GPtrArray *members;

  if (self->revision != fb_model_get_revision (self->model) + 1)
    {
      self->revision = fb_model_get_revision (self->model) + 1;
      g_hash_table_remove_all (self->members);
      for (const FbItem *item = NULL; (item = fb_model_next (self->model, item));)
        {
          if (item->kind != FB_ITEM_INSTRUMENT)
            continue;
          if (!(members = g_hash_table_lookup (self->members, GUINT_TO_POINTER (item->parent))))
            g_hash_table_insert (self->members, GUINT_TO_POINTER (item->parent),
                                 members = g_ptr_array_new ());
          g_ptr_array_add (members, (gpointer) item);
        }
      g_hash_table_foreach (self->members, sort_members, NULL);
    }
  members = g_hash_table_lookup (self->members, GUINT_TO_POINTER (container));
  return members ? members : self->none;
}

/* ---- Descriptors ---- */

static const char *
keep (Descriptor *self, const char *text)
{
  return text ? g_string_chunk_insert (self->strings, text) : NULL;
}

static void
draw_group (const FbInstrument *instrument, const FbFace *face)
{
  const Descriptor *self = fb_instrument_get_descriptor (instrument)->data;
  const FbItem *symbol = fb_model_get (self->types->model, self->id);
  g_autoptr (GPtrArray) parts =
      symbol ? fb_panel_build (self->types, symbol, (FbPanelPlace){ fb_face_get_box (face) }) : NULL;

  for (guint i = 0; parts && i < parts->len; i++)
    {
      fb_panel_pose (parts->pdata[i]);
      fb_instrument_draw (parts->pdata[i], face->cr, face->look);
    }
}

/* A parameter takes what the properties that it stands for do. */
static FbInstrumentProperty
describe_parameter (FbPanelTypes *types, const FbItem *symbol, const char *parameter)
{
  const GPtrArray *members = fb_panel_types_list_members (types, symbol->id);
  FbInstrumentProperty found = { fb_get_mention (parameter) ? FB_TAKES_SIGNAL : FB_TAKES_TEXT };
  int index;

  for (guint m = 0; m < members->len; m++)
    {
      const FbItem *member = members->pdata[m];
      const FbInstrumentType *type = fb_panel_types_get (types, member, NULL);

      for (int p = 0; type && p < member->n_properties; p++)
        {
          const char *rest = fb_parameter_match (parameter, member->properties[p].value);

          if (!rest || !fb_instrument_type_find_property (type, member->properties[p].key, &index))
            continue;
          if (*rest)
            return (FbInstrumentProperty){ FB_TAKES_MODULE, .fill = FB_FILL_MODULE };
          if (!found.key || fb_instrument_type_get_property (type, index)->kind == FB_TAKES_TARGET)
            found = *fb_instrument_type_get_property (type, index);
        }
    }
  return found;
}

static void
add_parameters (Descriptor *self, const FbItem *symbol)
{
  for (const FbItemProperty *given = symbol->properties; given < symbol->properties + symbol->n_properties;
       given++)
    {
      FbInstrumentProperty property;

      if (fb_panel_is_own_key (FB_ITEM_SYMBOL, given->key) ||
          fb_panel_is_own_key (FB_ITEM_INSTRUMENT, given->key))
        continue;
      property = describe_parameter (self->types, symbol, given->value);
      property.key = property.label = given->key;
      property.help = property.port = NULL;
      property.past = FALSE;
      if (fb_instrument_property_check (&property, given->value, NULL))
        property.preset = keep (self, given->value);
      g_array_append_val (self->properties, property);
    }
}

static void
add_svg_properties (Descriptor *self, const FbItem *symbol, const FbInstrumentType *svg)
{
  for (int i = 0; i < svg->n_properties; i++)
    {
      FbInstrumentProperty property = svg->properties[i];
      g_autofree char *key = fb_fold (property.key);
      const char *preset = fb_item_get_property (symbol, key);

      property.key = keep (self, key);
      if (preset && fb_instrument_property_check (&property, preset, NULL))
        property.preset = keep (self, preset);
      g_array_append_val (self->properties, property);
    }
}

static Descriptor *
describe (FbPanelTypes *types, const FbItem *symbol, const FbInstrumentType *svg)
{
  Descriptor *self = g_new0 (Descriptor, 1);
  g_autofree char *word = g_strconcat ("@", symbol->name, NULL);

  self->types = types;
  self->id = symbol->id;
  self->properties = g_array_new (FALSE, FALSE, sizeof (FbInstrumentProperty));
  self->strings = g_string_chunk_new (128);
  g_ptr_array_add (types->descriptors, self);

  if (svg)
    {
      self->type = *svg;
      add_svg_properties (self, symbol, svg);
    }
  else
    {
      self->type = (FbInstrumentType){ .group = N_ ("Symbols"),
                                       .summary = N_ ("A saved group of instruments"),
                                       .keeps_aspect = TRUE,
                                       .magnifies = TRUE,
                                       .data = self,
                                       .draw_still = draw_group };
      add_parameters (self, symbol);
    }

  self->type.name = keep (self, word);
  self->type.title = self->type.name + 1;
  if (symbol->desc)
    self->type.summary = keep (self, symbol->desc);
  if (!svg || fb_item_get_property (symbol, "size"))
    self->type.size = fb_panel_get_size (symbol);
  self->type.properties = (const FbInstrumentProperty *) self->properties->data;
  self->type.n_properties = (int) self->properties->len;
  return self;
}

/* ---- Symbols ---- */

static Symbol *review (FbPanelTypes *self, const FbItem *item);

static void
review_svg (FbPanelTypes *self, Symbol *symbol, const FbItem *item, const char *svg)
{
  if (symbol->svg_type && g_str_equal (svg, symbol->svg))
    return;
  g_free (symbol->svg);
  symbol->svg = g_strdup (svg);
  symbol->svg_type = fb_svg_instrument_type_new (item->name, svg, &symbol->error);
  if (symbol->svg_type)
    g_ptr_array_add (self->svg_types, symbol->svg_type);
}

static void
review_members (FbPanelTypes *self, Symbol *symbol, const FbItem *item, GString *signature)
{
  const GPtrArray *members = fb_panel_types_list_members (self, item->id);

  for (guint i = 0; i < members->len && !symbol->error; i++)
    {
      const FbItem *member = members->pdata[i];
      const FbItem *used = fb_model_find_mentioned (self->model, fb_item_get_property (member, FB_TYPE_KEY));
      const Symbol *inner = used && used->kind == FB_ITEM_SYMBOL ? review (self, used) : NULL;

      g_string_append_printf (signature, " %u:%" G_GUINT64_FORMAT ":%p", member->id, member->revision,
                              inner && !inner->error ? (gpointer) inner->descriptor : NULL);
      symbol->n_parts += inner ? inner->n_parts : 1;
      if (inner && inner->is_open)
        fb_refuse (&symbol->error, _ ("The symbol %s contains itself. Open %s and delete %s."), used->name,
                   item->name, member->name);
      else if (inner && inner->error && !fb_item_get_property (used, "svg"))
        symbol->error = g_error_copy (inner->error);
      else if (symbol->n_parts > FB_SYMBOL_MOST_PARTS)
        fb_refuse (&symbol->error, _ ("The symbol %s is too large. Keep to %d instruments."), item->name,
                   FB_SYMBOL_MOST_PARTS);
    }
}

static Symbol *
review (FbPanelTypes *self, const FbItem *item)
{
  Symbol *symbol = g_hash_table_lookup (self->symbols, GUINT_TO_POINTER (item->id));
  const char *svg = fb_item_get_property (item, "svg");
  gconstpointer instruments = fb_panel_list_instruments ();
  g_autoptr (GString) signature = NULL;

  if (!symbol)
    g_hash_table_insert (self->symbols, GUINT_TO_POINTER (item->id), symbol = g_new0 (Symbol, 1));
  if (symbol->revision == fb_model_get_revision (self->model) + 1 && symbol->instruments == instruments)
    return symbol;

  symbol->instruments = instruments;
  symbol->revision = fb_model_get_revision (self->model) + 1;
  symbol->n_parts = 1;
  g_clear_error (&symbol->error);
  signature = g_string_new (NULL);
  g_string_printf (signature, "%" G_GUINT64_FORMAT " %p", item->revision, instruments);

  symbol->is_open = TRUE;
  if (++self->depth > FB_MAX_DEPTH)
    fb_refuse (&symbol->error, _ ("The symbol %s lies too deep in others. Keep to %d levels."), item->name,
               FB_MAX_DEPTH);
  else if (svg)
    review_svg (self, symbol, item, svg);
  else
    review_members (self, symbol, item, signature);
  self->depth--;
  symbol->is_open = FALSE;

  if (!symbol->error && g_strcmp0 (signature->str, symbol->signature) != 0)
    {
      g_free (symbol->signature);
      symbol->signature = g_strdup (signature->str);
      symbol->descriptor = describe (self, item, svg ? symbol->svg_type : NULL);
    }
  return symbol;
}

static const FbInstrumentType *
get_symbol (FbPanelTypes *self, const FbItem *item, GError **error)
{
  const Symbol *symbol = review (self, item);

  if (!symbol->error)
    return &symbol->descriptor->type;
  g_propagate_error (error, g_error_copy (symbol->error));
  return NULL;
}

const FbInstrumentType *
fb_panel_types_find (FbPanelTypes *self, const char *word, GError **error)
{
  const FbItem *item = fb_model_find_mentioned (self->model, word);
  FbNearest nearest = { word };

  if (item && item->kind == FB_ITEM_SYMBOL)
    return get_symbol (self, item, error);
  if (fb_get_mention (word))
    {
      fb_refuse (error, _ ("There is no symbol “%s”. Import it, or choose another type."), word + 1);
      return NULL;
    }

  for (const FbInstrumentType *const *type = fb_panel_list_instruments (); *type; type++)
    if (g_ascii_strcasecmp ((*type)->name, word) == 0)
      return *type;
  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    fb_nearest_offer (&nearest, (*type)->name);
  fb_refuse_suggesting (error, nearest.best,
                        _ ("“%s” is not a type of instrument, or its library is missing."), word);
  return NULL;
}

const FbInstrumentType *
fb_panel_types_get (FbPanelTypes *self, const FbItem *item, GError **error)
{
  g_return_val_if_fail (item->kind == FB_ITEM_INSTRUMENT || item->kind == FB_ITEM_SYMBOL, NULL);

  return item->kind == FB_ITEM_SYMBOL
             ? get_symbol (self, item, error)
             : fb_panel_types_find (self, fb_item_get_property (item, FB_TYPE_KEY), error);
}

char *
fb_panel_export_symbols (const FbModel *model, const FbId *ids, guint n_ids)
{
  return fb_clip_copy (model, ids, n_ids);
}
