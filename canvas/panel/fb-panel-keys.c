/* The keys of panels, symbols and instruments, and what can be wrong with them. */
#include "canvas/panel/fb-panel-symbols.h"
#include "engine/commands/fb-read.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define LARGEST_SIDE 20000
#define FARTHEST 1e6

/* clang-format off */
#define STYLE_KEY { FB_TAKES_CHOICE, "style", N_ ("Style"), N_ ("A mimic’s grey ground, or a hard panel’s steel"), \
                    "mimic", FB_CHOICES (N_ ("mimic"), N_ ("hard")) }

static const FbInstrumentProperty PANEL_KEYS[] = {
  { FB_TAKES_TEXT, "size", N_ ("Size"), N_ ("Width and height; it is scaled to the operator’s window"), "1280,720" },
  STYLE_KEY,
  { FB_TAKES_SWITCH, "local", N_ ("Local"), N_ ("It stands in the field, not in the control room"), "false" },
  { FB_TAKES_CHOICE, "mark_alarms", N_ ("Mark Alarms"),
    N_ ("Whether instruments show the worst alarm on their tags; “auto” is on a mimic only"),
    "auto", FB_CHOICES (N_ ("auto"), N_ ("always"), N_ ("never")) },
};

static const FbInstrumentProperty SYMBOL_KEYS[] = {
  { FB_TAKES_TEXT, "size", N_ ("Size"), N_ ("Width and height"), "200,200" },
  STYLE_KEY,
};

static const FbInstrumentProperty INSTRUMENT_KEYS[] = {
  { FB_TAKES_TEXT, "size", N_ ("Size"), N_ ("Width and height") },
  { FB_TAKES_NUMBER, "angle", N_ ("Angle"), N_ ("Degrees clockwise"), "0", .least = -360, .most = 360 },
  { FB_TAKES_NUMBER, "z", N_ ("Layer"), N_ ("Higher is in front"), "0", .least = -FARTHEST, .most = FARTHEST },
  { FB_TAKES_TEXT, "group", N_ ("Group"), N_ ("Instruments of one group are selected together") },
  { FB_TAKES_SWITCH, "locked", N_ ("Locked"), N_ ("It cannot be moved or deleted on the panel"), "false" },
};
/* clang-format on */

const FbInstrumentProperty *
fb_panel_list_keys (FbItemKind kind, int *n_keys)
{
  *n_keys = kind == FB_ITEM_PANEL        ? G_N_ELEMENTS (PANEL_KEYS)
            : kind == FB_ITEM_SYMBOL     ? G_N_ELEMENTS (SYMBOL_KEYS)
            : kind == FB_ITEM_INSTRUMENT ? G_N_ELEMENTS (INSTRUMENT_KEYS)
                                         : 0;
  return kind == FB_ITEM_PANEL ? PANEL_KEYS : kind == FB_ITEM_SYMBOL ? SYMBOL_KEYS : INSTRUMENT_KEYS;
}

static const FbInstrumentProperty *
find_own_key (FbItemKind kind, const char *key)
{
  int n_keys;
  const FbInstrumentProperty *keys = fb_panel_list_keys (kind, &n_keys);

  while (n_keys-- > 0)
    if (g_str_equal (keys[n_keys].key, key))
      return &keys[n_keys];
  return NULL;
}

gboolean
fb_panel_is_own_key (FbItemKind kind, const char *key)
{
  return find_own_key (kind, key) || (kind == FB_ITEM_INSTRUMENT && g_str_equal (key, FB_TYPE_KEY)) ||
         (kind == FB_ITEM_SYMBOL && g_str_equal (key, "svg"));
}

/* ---- Reading ---- */

static gboolean
read_size (const char *text, FbInstrumentSize *size, GError **error)
{
  double width, height;

  if (!text || !fb_read_position (text, &width, &height, NULL) || !(MIN (width, height) >= 1) ||
      MAX (width, height) > LARGEST_SIDE)
    return fb_refuse (error,
                      _ ("“%s” is not a size. Write a width and a height from 1 to %d, such as 200,120."),
                      text ? text : "", LARGEST_SIDE);
  *size = (FbInstrumentSize){ width, height };
  return TRUE;
}

FbInstrumentSize
fb_panel_get_size (const FbItem *item)
{
  FbInstrumentSize size = { 120, 60 };

  if (!read_size (fb_item_get_property (item, "size"), &size, NULL))
    read_size (find_own_key (item->kind, "size")->preset, &size, NULL);
  return size;
}

gboolean
fb_panel_is_hard (const FbItem *item)
{
  return g_strcmp0 (fb_item_get_property (item, "style"), "hard") == 0;
}

double
fb_panel_get_number (const FbItem *item, const char *key)
{
  const char *text = fb_item_get_property (item, key);
  double number = text ? g_ascii_strtod (text, NULL) : 0;

  return fabs (number) <= FARTHEST ? number : 0;
}

gboolean
fb_panel_is_on (const FbItem *item, const char *key)
{
  const char *word = fb_item_get_property (item, key);

  return g_strcmp0 (word, "true") == 0 || g_strcmp0 (word, "1") == 0;
}

FbPanelPlace
fb_panel_get_place (const FbItem *instrument, const FbInstrumentType *type)
{
  FbInstrumentSize size = type ? type->size : (FbInstrumentSize){ 200, 100 };
  FbPoint corner = isnan (instrument->x) ? (FbPoint){ 0, 0 } : (FbPoint){ instrument->x, instrument->y };

  read_size (fb_item_get_property (instrument, "size"), &size, NULL);
  return (FbPanelPlace){ { corner.x, corner.y, size.width, size.height },
                         fb_panel_get_number (instrument, "angle") };
}

/* ---- Checking ---- */

static gboolean
refuse_key (const FbItem *item, const FbInstrumentType *type, const char *key, GError **error)
{
  FbNearest nearest = { key };
  int n_keys;
  const FbInstrumentProperty *keys = fb_panel_list_keys (item->kind, &n_keys);

  for (int i = 0; i < n_keys; i++)
    fb_nearest_offer (&nearest, keys[i].key);
  for (int i = FB_COMMON_FIRST; type && i < type->n_properties; i++)
    fb_nearest_offer (&nearest, fb_instrument_type_get_property (type, i)->key);
  return fb_refuse_suggesting (error, nearest.best, _ ("%s takes no “%s”, so it has no effect."),
                               type ? type->name : item->name, key);
}

gboolean
fb_panel_types_check (FbPanelTypes *self, const FbItem *item, const char *key, const char *text,
                      GError **error)
{
  const FbInstrumentProperty *own = find_own_key (item->kind, key);
  const FbInstrumentType *type = NULL;
  FbInstrumentSize size;
  int index;

  if (!*text)
    return TRUE;
  if (own)
    return g_str_equal (key, "size") ? read_size (text, &size, error)
                                     : fb_instrument_property_check (own, text, error);
  if (item->kind == FB_ITEM_INSTRUMENT && g_str_equal (key, FB_TYPE_KEY))
    return fb_panel_types_find (self, text, error) != NULL;
  if (item->kind == FB_ITEM_SYMBOL && (g_str_equal (key, "svg") || !fb_item_get_property (item, "svg")))
    return TRUE;
  if (item->kind != FB_ITEM_PANEL && !(type = fb_panel_types_get (self, item, error)))
    return FALSE;
  if (!type || !fb_instrument_type_find_property (type, key, &index))
    return refuse_key (item, type, key, error);
  return fb_instrument_property_check (fb_instrument_type_get_property (type, index), text, error);
}

gboolean
fb_panel_check_binding (const FbModel *model, FbTakes kind, const char *name, GError **error)
{
  static const struct
  {
    FbItemKind kind;
    const char *refusal;
  } ITEMS[] = {
    [FB_TAKES_ALARM] = { FB_ITEM_ALARM, N_ ("“%s” is not an alarm. Name one that is.") },
    [FB_TAKES_MODULE] = { FB_ITEM_MODULE, N_ ("“%s” is not a module. Name one that is.") },
    [FB_TAKES_PANEL] = { FB_ITEM_PANEL, N_ ("“%s” is not a panel. Name one that is.") },
    [FB_TAKES_TREND] = { FB_ITEM_TREND, N_ ("“%s” is not a trend. Name one that is.") },
  };
  g_autofree char *mention = g_strconcat ("@", name, NULL);
  const FbItem *item;
  FbRef variable;

  /* The search for a name to suggest is slow in a large model. */
  if (!error && !fb_model_find_mentioned (model, mention))
    return FALSE;
  if (kind < FB_TAKES_ALARM)
    return fb_model_resolve (model, name, &variable, error) &&
           fb_check_is_live (fb_model_get (model, variable.id), error);
  item = fb_model_require (model, name, error);
  return item && (item->kind == ITEMS[kind].kind || fb_refuse (error, _ (ITEMS[kind].refusal), name)) &&
         fb_check_is_live (item, error);
}

static void
add_problem (GStrvBuilder *problems, const char *key, GError **error)
{
  g_autofree char *text = key ? g_strdup_printf ("%s: %s", key, (*error)->message) : NULL;

  g_strv_builder_add (problems, text ? text : (*error)->message);
  g_clear_error (error);
}

/* A parameter's tag is only an example, which another project need not have. */
static void
check_bindings (const FbModel *model, const FbItem *item, const FbInstrumentType *type,
                GStrvBuilder *problems)
{
  const FbItem *container = fb_model_get (model, item->parent);
  const FbItem *module = NULL;
  g_autoptr (GError) error = NULL;

  for (int i = FB_COMMON_FIRST; i < type->n_properties; i++)
    {
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, i);
      const char *given = fb_item_get_property (item, property->key);
      const char *value = given ? given : property->preset;

      if (property->kind < FB_TAKES_SIGNAL || !fb_get_mention (value) ||
          (container->kind == FB_ITEM_SYMBOL && fb_symbol_has_parameter (container, value)))
        continue;
      if (!fb_panel_check_binding (model, property->kind, value + 1, &error))
        add_problem (problems, property->key, &error);
      else if (property->fill == FB_FILL_MODULE)
        module = fb_model_find_mentioned (model, value);
    }

  for (int i = 0; module && i < type->n_properties; i++)
    {
      const char *port = fb_instrument_type_get_port (type, i, module->module.shape->algorithm->name);

      if (port && !fb_item_get_property (item, type->properties[i].key) &&
          fb_module_require_port (module, port, &error) < 0)
        {
          add_problem (problems, type->properties[i].key, &error);
          break;
        }
    }
}

GStrv
fb_panel_types_list_problems (FbPanelTypes *self, const FbItem *item)
{
  g_autoptr (GStrvBuilder) problems = g_strv_builder_new ();
  gboolean has_type = item->kind == FB_ITEM_INSTRUMENT || item->kind == FB_ITEM_SYMBOL;
  g_autoptr (GError) error = NULL;
  const FbInstrumentType *type = has_type ? fb_panel_types_get (self, item, &error) : NULL;

  if (error)
    add_problem (problems, NULL, &error);
  for (int i = 0; (type || item->kind == FB_ITEM_PANEL) && i < item->n_properties; i++)
    if (!fb_panel_types_check (self, item, item->properties[i].key, item->properties[i].value, &error))
      add_problem (problems, NULL, &error);
  if (type && item->kind == FB_ITEM_INSTRUMENT)
    check_bindings (fb_panel_types_get_model (self), item, type, problems);
  return g_strv_builder_end (problems);
}
