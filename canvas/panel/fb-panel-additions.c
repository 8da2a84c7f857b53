/* New instruments, bindings and symbols. */
#include "canvas/diagram/fb-equipment-block.h"
#include "canvas/fb-position.h"
#include "canvas/panel/fb-panel-edits.h"
#include "canvas/panel/fb-pipes.h"
#include "engine/commands/fb-quote.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

/* ---- Tags ---- */

/* A module stands for its first output. */
typedef struct
{
  FbDroppedTag tag;
  char *name;
  const FbItem *item;
} Dropped;

static void
dropped_clear (Dropped *self)
{
  g_free (self->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Dropped, dropped_clear)

/* With no range of its own, a vessel's level has that of the vessel. */
static void
guess_range (const FbItem *module, FbRef variable, FbVariableInfo *info)
{
  double full;
  int port = fb_equipment_find_filling (module, &full);

  if (port >= 0 && isnan (info->low) && isnan (info->high) &&
      fb_ref_equal (fb_module_get_variable (module, port), variable))
    {
      info->low = 0;
      info->high = full;
    }
}

static gboolean
describe (const FbModel *model, const char *tag, Dropped *self)
{
  const FbItem *named = tag ? fb_model_find (model, tag) : NULL, *module;
  int output = named && named->kind == FB_ITEM_MODULE ? fb_module_get_first_output (named) : -1;
  FbRef variable = output >= 0 ? fb_module_get_variable (named, output) : (FbRef){ 0 };
  FbVariableInfo info;

  if (!tag || (!variable.id && !fb_model_resolve (model, tag, &variable, NULL)) ||
      !fb_model_describe (model, variable, &info))
    return FALSE;

  self->item = fb_model_get (model, variable.id);
  self->name = fb_model_dup_tag (model, variable);
  module = self->item->kind == FB_ITEM_MODULE ? self->item : fb_model_get (model, info.writer.id);
  if (module && module->kind != FB_ITEM_MODULE)
    module = NULL;
  if (module)
    guess_range (module, variable, &info);
  self->tag = (FbDroppedTag){ self->name,
                              info.desc,
                              info.unit,
                              module ? module->name : NULL,
                              module ? module->module.shape->algorithm->name : NULL,
                              info.type == FB_FLUID ? FB_REAL : info.type, /* a nozzle reads as a pressure */
                              info.flags != 0 && info.writer.id == 0,
                              info.low,
                              info.high };
  return TRUE;
}

/* A module is followed only by the types that know its ports. */
static gboolean
knows_module (const FbInstrumentType *type, const Dropped *dropped)
{
  g_auto (GStrv) algorithms = g_strsplit (type->algorithms ? type->algorithms : "", " ", -1);

  return dropped->tag.algorithm &&
         (fb_get_mention (type->name) ||
          g_strv_contains ((const char *const *) algorithms, dropped->tag.algorithm));
}

/* The property that stands for the instrument as a whole; or `n_properties`. */
static int
find_main (const FbInstrumentType *type, const Dropped *dropped)
{
  FbFill wanted[] = { knows_module (type, dropped) ? FB_FILL_MODULE : FB_FILL_TAG, FB_FILL_TAG };

  if (dropped->item->kind == FB_ITEM_ALARM)
    return FB_COMMON_ALARM;
  for (guint w = 0; w < G_N_ELEMENTS (wanted); w++)
    for (int i = 0; i < type->n_properties; i++)
      if (type->properties[i].fill == wanted[w])
        return i;
  return type->n_properties;
}

static char *
dup_mention (const FbInstrumentProperty *property, const Dropped *dropped)
{
  return g_strconcat ("@", property->kind == FB_TAKES_MODULE ? dropped->tag.module : dropped->name, NULL);
}

/* Returns: (transfer full) (nullable): a label, a unit or an end of the range. */
static char *
dup_filling (const FbInstrumentProperty *property, const Dropped *dropped)
{
  g_autofree char *text = NULL;

  if (property->fill <= FB_FILL_MODULE || !dropped->name ||
      (dropped->item->kind == FB_ITEM_ALARM && property->fill != FB_FILL_LABEL))
    return NULL;
  text = fb_instrument_property_fill (property, &dropped->tag);
  return text ? g_strconcat (*text == '@' ? "@" : "", text, NULL) : NULL;
}

/* ---- Parameters ---- */

/* Appends to a symbol's line a parameter for the item of @mention, named after @key. */
static void
append_parameter (GString *line, GHashTable *taken, const char *key, const char *mention)
{
  static const FbInstrumentType common = { "" };
  g_autofree char *item = g_strndup (mention, strcspn (mention, "."));
  char *name = g_strdup (strchr (mention, '.') ? "module" : key);
  int index;

  while (g_hash_table_contains (taken, name) || fb_instrument_type_find_property (&common, name, &index))
    {
      g_autofree char *used = name;

      name = fb_name_count_up (used);
    }
  fb_append_text (line, name, item);
  g_hash_table_add (taken, name);
}

/* A tag that is dropped inside a symbol becomes one of its parameters. */
static void
adopt (GString *text, const FbPanelScene *scene, const char *key, const char *mention)
{
  const FbItem *symbol = fb_panel_scene_get_panel (scene);
  g_autoptr (GHashTable) taken = NULL;

  if (symbol->kind != FB_ITEM_SYMBOL || fb_symbol_has_parameter (symbol, mention))
    return;
  taken = fb_name_table_new (g_free, NULL);
  for (int i = 0; i < symbol->n_properties; i++)
    g_hash_table_add (taken, g_strdup (symbol->properties[i].key));
  fb_append_word (g_string_append (text, "edit "), symbol->name);
  append_parameter (text, taken, key, mention);
  g_string_append_c (text, '\n');
}

/* ---- Binding ---- */

/* Ends the line of an instrument, which is @item unless it is new. */
static void
end_with_binding (GString *text, const FbPanelScene *scene, const FbInstrumentType *type, const FbItem *item,
                  int index, const Dropped *dropped)
{
  const FbInstrumentProperty *bound = fb_instrument_type_get_property (type, index);
  const char *before = item ? fb_get_mention (fb_item_get_property (item, bound->key)) : NULL;
  g_autofree char *mention = dup_mention (bound, dropped);
  g_auto (Dropped) old = { 0 };

  describe (fb_panel_scene_get_model (scene), before, &old);
  fb_append_text (text, bound->key, mention);
  for (int i = FB_COMMON_FIRST; index == find_main (type, dropped) && i < type->n_properties; i++)
    {
      const FbInstrumentProperty *property = fb_instrument_type_get_property (type, i);
      const char *given = item ? fb_item_get_property (item, property->key) : NULL;
      g_autofree char *was = dup_filling (property, &old);
      g_autofree char *is = dup_filling (property, dropped);

      /* The unit and range of a module's first output are not those of the ports that are followed. */
      if (bound->kind == FB_TAKES_MODULE && property->fill != FB_FILL_LABEL && !fb_get_mention (type->name))
        continue;
      if ((is || given) && (!given || g_strcmp0 (given, was) == 0))
        fb_append_text (text, property->key, is ? is : "");
    }
  g_string_append_c (text, '\n');
  adopt (text, scene, bound->key, mention);
}

static gboolean
fits (const FbInstrumentProperty *property, const Dropped *dropped)
{
  if (property->kind == FB_TAKES_MODULE)
    return dropped->tag.module != NULL;
  if (dropped->item->kind == FB_ITEM_ALARM)
    return property->kind == FB_TAKES_ALARM;
  return property->kind == FB_TAKES_SIGNAL || property->kind == FB_TAKES_TARGET;
}

GArray *
fb_panel_list_sockets (const FbPanelScene *scene, FbId id, const char *tag)
{
  static const int ANIMATIONS[] = { FB_COMMON_TEXT_BY, FB_COMMON_COLOUR_BY, FB_COMMON_FILL_BY,
                                    FB_COMMON_TURN_BY, FB_COMMON_VISIBLE };
  const FbInstrumentType *type = fb_panel_scene_get (scene, id)->type;
  GArray *sockets = g_array_new (FALSE, FALSE, sizeof (int));
  g_auto (Dropped) dropped = { 0 };
  gboolean is_symbol;
  int main;

  if (!type || !describe (fb_panel_scene_get_model (scene), tag, &dropped))
    return sockets;
  main = find_main (type, &dropped);
  is_symbol = fb_get_mention (type->name) != NULL;

  if (main < 0 || (main < type->n_properties && !is_symbol))
    {
      const FbItem *item = fb_model_get (fb_panel_scene_get_model (scene), id);
      const char *key = fb_instrument_type_get_property (type, main)->key;

      /* A chart that has its first pen has value2 and so on for the next. */
      g_array_append_val (sockets, main);
      for (int i = main + 1; main >= 0 && fb_item_get_property (item, key) && i < type->n_properties; i++)
        if (g_str_has_prefix (type->properties[i].key, key) && fits (&type->properties[i], &dropped) &&
            !fb_item_get_property (item, type->properties[i].key))
          {
            g_array_index (sockets, int, 0) = i;
            break;
          }
      return sockets;
    }

  for (int i = 0; i < type->n_properties; i++)
    if (fits (&type->properties[i], &dropped) && (is_symbol || type->properties[i].kind != FB_TAKES_MODULE))
      g_array_append_val (sockets, i);
  return sockets->len > 0 ? sockets : g_array_append_vals (sockets, ANIMATIONS, G_N_ELEMENTS (ANIMATIONS));
}

void
fb_append_binding (GString *text, const FbPanelScene *scene, FbId id, int index, const char *tag)
{
  const FbItem *item = fb_model_get (fb_panel_scene_get_model (scene), id);
  g_auto (Dropped) dropped = { 0 };

  if (!describe (fb_panel_scene_get_model (scene), tag, &dropped))
    return;
  fb_append_word (g_string_append (text, "edit "), item->name);
  end_with_binding (text, scene, fb_panel_scene_get (scene, id)->type, item, index, &dropped);
}

/* ---- Adding ---- */

typedef struct
{
  const Dropped *dropped;
  gboolean is_hard;
} Rating;

static int
rate (const FbInstrumentType *type, const Rating *rating)
{
  const Dropped *dropped = rating->dropped;
  int suited = dropped->item->kind == FB_ITEM_ALARM ? type->shows_alarm
                                                    : fb_instrument_type_rate (type, &dropped->tag);
  gboolean is_hard = g_str_equal (type->group, fb_instrument_types_list ()[0]->group);

  if (suited == 0 || find_main (type, dropped) == type->n_properties)
    return 0;
  return suited + (is_hard == rating->is_hard ? 5 : 0);
}

static int
compare_offers (gconstpointer a, gconstpointer b, gpointer rating)
{
  return rate (*(FbInstrumentType **) b, rating) - rate (*(FbInstrumentType **) a, rating);
}

GPtrArray *
fb_panel_list_offers (const FbPanelScene *scene, const char *tag)
{
  GPtrArray *offers = g_ptr_array_new ();
  g_auto (Dropped) dropped = { 0 };
  Rating rating = { &dropped, fb_panel_is_hard (fb_panel_scene_get_panel (scene)) };

  if (!describe (fb_panel_scene_get_model (scene), tag, &dropped))
    return offers;
  for (const FbInstrumentType *const *type = fb_instrument_types_list (); *type; type++)
    if (rate (*type, &rating) > 0)
      g_ptr_array_add (offers, (gpointer) *type);
  g_ptr_array_sort_with_data (offers, compare_offers, &rating);
  return offers;
}

static double
get_height (const FbPanelScene *scene, guint index)
{
  const FbPiece *piece = fb_panel_scene_get_pieces (scene)->pdata[index];

  return fb_panel_get_number (fb_model_get (fb_panel_scene_get_model (scene), piece->id), "z");
}

static double
get_top (const FbPanelScene *scene)
{
  guint n_pieces = fb_panel_scene_get_pieces (scene)->len;

  return n_pieces > 0 ? MAX (get_height (scene, n_pieces - 1), 0) : 0;
}

/* Returns: (transfer full): its name. */
static char *
begin_instrument (GString *text, const FbPanelScene *scene, const char *type, FbRect box, double z)
{
  g_autofree char *base = fb_name_count_up (type + (*type == '@'));
  char *name = fb_model_make_name (fb_panel_scene_get_model (scene), *type == '@' ? base : type);

  fb_append_word (g_string_append (text, "instrument "), name);
  fb_append_word (g_string_append_c (text, ' '), type);
  fb_append_text (text, "panel", fb_panel_scene_get_panel (scene)->name);
  fb_append_position (text, box.x, box.y);
  g_string_append_printf (text, " size=%ld,%ld", lround (box.width), lround (box.height));
  if (z != 0)
    fb_append_number (text, "z", z);
  return name;
}

char *
fb_append_instrument (GString *text, const FbPanelScene *scene, const FbInstrumentType *type, FbPoint corner,
                      const char *tag)
{
  char *name =
      begin_instrument (text, scene, type->name,
                        (FbRect){ corner.x, corner.y, type->size.width, type->size.height }, get_top (scene));
  g_auto (Dropped) dropped = { 0 };

  if (describe (fb_panel_scene_get_model (scene), tag, &dropped) &&
      find_main (type, &dropped) < type->n_properties)
    {
      end_with_binding (text, scene, type, NULL, find_main (type, &dropped), &dropped);
      return name;
    }

  /* Spelt out, a symbol's tags can be replaced when the use is pasted. */
  for (int i = 0; i < type->n_properties; i++)
    if (fb_get_mention (type->properties[i].preset))
      fb_append_text (text, type->properties[i].key, type->properties[i].preset);
  g_string_append_c (text, '\n');
  return name;
}

/* It goes behind the equipment, which then hides its ends. */
char *
fb_append_pipe (GString *text, const FbPanelScene *scene, const GArray *route)
{
  const GPtrArray *pieces = fb_panel_scene_get_pieces (scene);
  FbPanelPlace place;
  g_autofree char *points = fb_route_lay (route, &place);
  double z = get_top (scene);
  char *name;

  for (guint i = pieces->len; i-- > 0;)
    {
      g_autoptr (GArray) nozzles = fb_piece_list_nozzles (pieces->pdata[i]);

      if (nozzles->len > 0)
        z = get_height (scene, i) - 1;
    }
  name = begin_instrument (text, scene, "Pipe", place.box, z);
  fb_append_text (text, "points", points);
  g_string_append_c (text, '\n');
  return name;
}

/* ---- Symbols ---- */

static void
collect_parameters (GString *line, const FbPanelScene *scene, const FbId *ids, guint n_ids)
{
  g_autoptr (GHashTable) keys = fb_name_table_new (g_free, NULL);
  g_autoptr (GHashTable) items = fb_name_table_new (g_free, NULL);

  for (guint i = 0; i < n_ids; i++)
    {
      const FbItem *item = fb_model_get (fb_panel_scene_get_model (scene), ids[i]);

      for (const FbItemProperty *given = item->properties; given < item->properties + item->n_properties;
           given++)
        if (fb_get_mention (given->value) && !fb_panel_is_own_key (item->kind, given->key) &&
            g_hash_table_add (items, g_strndup (given->value, strcspn (given->value, "."))))
          append_parameter (line, keys, given->key, given->value);
    }
}

char *
fb_append_symbol (GString *text, const FbPanelScene *scene, const FbId *ids, guint n_ids, const char *name,
                  GError **error)
{
  const FbModel *model = fb_panel_scene_get_model (scene);
  g_autoptr (GString) parameters = g_string_new (NULL);
  g_autofree char *type = g_strconcat ("@", name, NULL);
  double z = -INFINITY;
  FbRect all = { 0 };
  char *use;

  if (n_ids == 0)
    fb_refuse (error, _ ("Nothing is selected. Select the instruments of the symbol first."));
  else if (!fb_is_name (name))
    fb_refuse (error, _ ("“%s” cannot be a name. Use letters, digits, _ and -."), name);
  if (n_ids == 0 || !fb_is_name (name))
    return NULL;

  for (guint i = 0; i < n_ids; i++)
    {
      all = fb_rect_union (all, fb_panel_place_get_bounds (fb_panel_scene_get (scene, ids[i])->place));
      z = MAX (z, fb_panel_get_number (fb_model_get (model, ids[i]), "z"));
    }
  all = fb_rect_around ((FbPoint){ floor (all.x), floor (all.y) },
                        (FbPoint){ ceil (all.x + all.width), ceil (all.y + all.height) }, 0);
  collect_parameters (parameters, scene, ids, n_ids);

  fb_append_word (g_string_append (text, "symbol "), name);
  g_string_append_printf (text, " size=%ld,%ld%s%s\n", lround (all.width), lround (all.height),
                          fb_panel_is_hard (fb_panel_scene_get_panel (scene)) ? " style=hard" : "",
                          parameters->str);
  for (guint i = 0; i < n_ids; i++)
    {
      FbRect box = fb_panel_scene_get (scene, ids[i])->place.box;

      fb_append_word (g_string_append (text, "edit "), fb_model_get (model, ids[i])->name);
      fb_append_text (text, "panel", name);
      fb_end_with_position (text, (FbPoint){ box.x - all.x, box.y - all.y });
    }
  use = begin_instrument (text, scene, type, all, z);
  g_string_append_printf (text, "%s\n", parameters->str);
  return use;
}
