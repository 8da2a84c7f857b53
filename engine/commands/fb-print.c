#include "engine/commands/fb-print.h"

#include "engine/commands/fb-quote.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-link-keys.h"
#include "engine/model/fb-offer.h"
#include "engine/model/fb-properties.h"
#include "engine/model/fb-tree.h"

typedef struct
{
  const FbModel *model;
  const FbEdit *undone; /* if not NULL, names are those from before this edit */
  gint64 implied_step_us;
  FbPrintFlags flags;
  GString *text;
} Printer;

static const FbItem *
get_item (const Printer *self, FbId id)
{
  return self->undone != NULL ? fb_edit_get_old (self->undone, id) : fb_model_get (self->model, id);
}

static char *
dup_tag (const Printer *self, FbRef variable)
{
  return fb_item_dup_tag (get_item (self, variable.id), variable);
}

static void
append_value (GString *text, const char *key, FbType type, double value)
{
  if (type == FB_BOOL)
    fb_append_text (text, key, value != 0 ? "true" : "false");
  else
    fb_append_number (text, key, value);
}

static void
print_variable (const Printer *self, const FbItem *item)
{
  g_autofree char *flags = fb_flags_to_string (item->variable.flags);

  if (item->variable.role != 0 && !(self->flags & FB_PRINT_LOOSE))
    fb_append_text (self->text, "port", fb_role_name (item->variable.role));
  if (item->variable.type != FB_REAL)
    fb_append_text (self->text, "type", fb_type_name (item->variable.type));
  if (item->variable.value != 0)
    append_value (self->text, "value", item->variable.type, item->variable.value);
  if (item->variable.unit != NULL)
    fb_append_text (self->text, "unit", item->variable.unit);
  if (!isnan (item->variable.low))
    fb_append_number (self->text, "low", item->variable.low);
  if (!isnan (item->variable.high))
    fb_append_number (self->text, "high", item->variable.high);
  if (*flags != '\0')
    fb_append_text (self->text, "flags", flags);
}

static void
print_module (const Printer *self, const FbItem *item)
{
  const FbShape *shape = item->module.shape;
  const FbDatasheet *sheet = fb_shape_get_datasheet (shape);

  g_string_append_printf (self->text, " %s", shape->algorithm->name);
  if (shape->count > 2)
    fb_append_number (self->text, "count", shape->count);
  for (int p = 0; p < shape->n_ports; p++)
    if (item->bindings[p].to.id != 0)
      {
        FbRef to = item->bindings[p].to;
        g_autofree char *tag = shape->ports[p].type == FB_FLUID
                                   ? fb_item_dup_fluid_tag (get_item (self, to.id), to)
                                   : dup_tag (self, to);

        fb_append_text (self->text, shape->ports[p].name, fb_name_get_local (tag));
      }
    else if (item->bindings[p].is_own || item->bindings[p].value != shape->ports[p].preset)
      append_value (self->text, shape->ports[p].name, shape->ports[p].type, item->bindings[p].value);
  for (int i = 0; item->module.options != NULL && i < FB_MAX_OPTIONS; i++)
    if (item->module.options[i] != NULL)
      fb_append_text (self->text, shape->algorithm->options[i].name, item->module.options[i]);

  if (item->module.step_us != (item->scope == FB_SCOPE_MEMBER ? 0 : self->implied_step_us))
    fb_append_duration (self->text, "step", item->module.step_us);
  if (item->module.disabled)
    fb_append_text (self->text, "disabled", "true");
  if (item->module.rank != 0 && self->flags & FB_PRINT_IDS)
    fb_append_number (self->text, "rank", item->module.rank);
  if (sheet != NULL)
    fb_append_text (self->text, FB_DATASHEET_KEY, sheet->key);
  if (fb_algorithm_is_missing (shape->algorithm) && !(self->flags & FB_PRINT_LASTING))
    fb_append_text (self->text, FB_MISSING_KEY, "true");
}

/* Unless @item, which may be NULL, has none, or it is among those @printed. */
static void
print_datasheet (const Printer *self, const FbItem *item, GHashTable *printed)
{
  const FbDatasheet *sheet =
      item != NULL && item->kind == FB_ITEM_MODULE ? fb_shape_get_datasheet (item->module.shape) : NULL;

  if (sheet == NULL || !g_hash_table_add (printed, (gpointer) sheet))
    return;
  g_string_append_printf (self->text, "datasheet %s ", sheet->name);
  fb_append_word (self->text, sheet->text);
  g_string_append_c (self->text, '\n');
}

static void
print_list (const Printer *self, const FbItem *item)
{
  for (int i = 0; i < item->n_bindings; i++)
    {
      g_autofree char *tag = dup_tag (self, item->bindings[i].to);

      g_string_append_printf (self->text, " %s", tag);
    }
  if (item->kind == FB_ITEM_TREND)
    fb_append_duration (self->text, "span", item->trend.span_us);
}

static void
print_properties (const Printer *self, const FbItem *item)
{
  const char *word_key = fb_kind_get_word_key (item->kind);

  if (word_key != NULL)
    fb_append_word (g_string_append_c (self->text, ' '), fb_item_get_property (item, word_key));
  for (int i = 0; i < item->n_properties; i++)
    if (g_strcmp0 (item->properties[i].key, word_key) != 0)
      fb_append_text (self->text, item->properties[i].key, item->properties[i].value);
}

static void
print_body (const Printer *self, const FbItem *item)
{
  if (item->kind == FB_ITEM_VARIABLE)
    print_variable (self, item);
  else if (item->kind == FB_ITEM_MODULE)
    print_module (self, item);
  else if (fb_item_is_list (item))
    print_list (self, item);
  else if (item->kind == FB_ITEM_NOTE)
    fb_append_number (self->text, "width", item->note.width);
  if (item->kind == FB_ITEM_NOTE && item->note.height > 0)
    fb_append_number (self->text, "height", item->note.height);
  print_properties (self, item);

  if (item->system != NULL)
    fb_append_text (self->text, "system", item->system);
  if (item->desc != NULL)
    fb_append_text (self->text, item->kind == FB_ITEM_NOTE ? "text" : "desc", item->desc);
  if (self->flags & FB_PRINT_UNPLACED)
    return;
  if (item->scope == FB_SCOPE_PLANT && item->parent != 0 && !(self->flags & FB_PRINT_LOOSE))
    fb_append_text (self->text, fb_kind_get_parent_key (item->kind), get_item (self, item->parent)->name);
  fb_append_position (self->text, item->x, item->y);
  if (item->flipped)
    fb_append_text (self->text, "flip", "true");
  if (item->route != NULL)
    fb_append_text (self->text, "route", item->route);
}

/* Its line begins with its link and its tag, and its name is a key. */
static void
print_map (const Printer *self, const FbItem *item)
{
  g_auto (GStrv) words = fb_map_dup_words (item);

  g_string_append_printf (self->text, "map %s ", get_item (self, item->parent)->name);
  fb_append_word (self->text, fb_item_get_property (item, FB_TAG_KEY) + 1);
  for (guint i = 0; words[i] != NULL; i++)
    fb_append_word (g_string_append_c (self->text, ' '), words[i]);
  for (int i = 0; i < item->n_properties; i++)
    if (!fb_link_key_is_common (FB_ITEM_MAP, item->properties[i].key))
      fb_append_text (self->text, item->properties[i].key, item->properties[i].value);
  if (item->desc != NULL)
    fb_append_text (self->text, "desc", item->desc);
  g_string_append_printf (self->text, " number=%u name=%s", fb_map_get_number (item), item->name);
}

static void
print_declaration (const Printer *self, const FbItem *item)
{
  g_string_append_printf (self->text, "%s %s",
                          item->scope == FB_SCOPE_PART ? "part" : fb_item_kind_name (item->kind),
                          self->flags & FB_PRINT_LOOSE ? fb_name_get_local (item->name) : item->name);
  if (item->scope != FB_SCOPE_PART)
    print_body (self, item);
  if (item->kind == FB_ITEM_MODULE && item->module.stream != NULL && !(self->flags & FB_PRINT_LOOSE))
    fb_append_text (self->text, "stream", item->module.stream);
}

static void
print_item (const Printer *self, const FbItem *item)
{
  if (item->kind == FB_ITEM_MAP)
    print_map (self, item);
  else
    print_declaration (self, item);
  if (self->flags & FB_PRINT_IDS)
    g_string_append_printf (self->text, " id=%u", item->id);
  g_string_append_c (self->text, '\n');
}

/* After the composites that it uses. Without IDs, the order of the lines is the listed order. */
static void
print_composite (const Printer *self, const FbTree *tree, const FbItem *composite, GHashTable *printed)
{
  const GArray *ids = fb_tree_get_children (tree, composite->id);
  g_autoptr (GPtrArray) modules = NULL;

  if (!g_hash_table_add (printed, (gpointer) composite))
    return;
  modules = g_ptr_array_new ();
  for (guint i = 0; i < ids->len; i++)
    {
      const FbItem *member = fb_model_get (self->model, g_array_index (ids, FbId, i));

      if (fb_item_is_instance (member))
        print_composite (self, tree, fb_model_get_composite (self->model, member), printed);
      if (member->kind == FB_ITEM_MODULE)
        g_ptr_array_add (modules, (gpointer) member);
    }
  fb_sort_by_rank (modules);

  print_item (self, composite);
  for (guint i = 0; i < ids->len; i++)
    if (fb_model_get (self->model, g_array_index (ids, FbId, i))->kind != FB_ITEM_MODULE)
      print_item (self, fb_model_get (self->model, g_array_index (ids, FbId, i)));
  for (guint i = 0; i < modules->len; i++)
    print_item (self, g_ptr_array_index (modules, i));
}

static void
print_settings (const FbSettings *settings, GString *text)
{
  g_string_append (text, "option");
  fb_append_duration (text, "step", settings->step_us);
  g_string_append_printf (text, " order=%s rounds=%d seed=%u\n", settings->listed ? "listed" : "flow",
                          settings->rounds, settings->seed);
}

static char *
print_model (const FbModel *model, gboolean with_training, FbPrintFlags flags)
{
  static const FbItemKind kinds[] = { FB_ITEM_SHEET, FB_ITEM_VARIABLE,   FB_ITEM_MODULE, FB_ITEM_NOTE,
                                      FB_ITEM_TREND, FB_ITEM_WATCH,      FB_ITEM_ALARM,  FB_ITEM_SYMBOL,
                                      FB_ITEM_PANEL, FB_ITEM_INSTRUMENT, FB_ITEM_LINK,   FB_ITEM_MAP };
  const FbSettings *settings = fb_model_get_settings (model);
  Printer self = { model, NULL, settings->step_us, FB_PRINT_IDS | flags, g_string_new (NULL) };
  g_autoptr (FbTree) tree = fb_tree_new (model);
  g_autoptr (GHashTable) printed = g_hash_table_new (NULL, NULL);
  FbId last_id = fb_model_get_next_id (model) - 1;

  print_settings (settings, self.text);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    print_datasheet (&self, item, printed);
  for (const FbItem *item = NULL; (item = fb_model_next_of (model, FB_ITEM_COMPOSITE, item));)
    print_composite (&self, tree, item, printed);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (const FbItem *item = NULL; (item = fb_model_next_of (model, kinds[i], item));)
      if (item->scope == FB_SCOPE_PLANT)
        print_item (&self, item);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (with_training && fb_item_is_for_training (item))
      print_item (&self, item);
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->scope == FB_SCOPE_PART)
      print_item (&self, item);
  if (last_id > 0 && fb_model_get (model, last_id) == NULL)
    g_string_append_printf (self.text, "option last-id=%u\n", last_id);
  return g_string_free (self.text, FALSE);
}

char *
fb_print_model (const FbModel *model)
{
  return print_model (model, TRUE, FB_PRINT_NONE);
}

char *
fb_print_lasting_model (const FbModel *model)
{
  return print_model (model, TRUE, FB_PRINT_LASTING);
}

char *
fb_print_model_for (const FbModel *model, gboolean with_training)
{
  return print_model (model, with_training, FB_PRINT_NONE);
}

void
fb_print_item (const FbModel *model, const FbItem *item, FbPrintFlags flags, GString *text)
{
  print_item (&(Printer){ .model = model, .flags = flags, .text = text }, item);
}

void
fb_print_composites (const FbModel *model, const FbId *ids, guint n_ids, GString *text)
{
  g_autoptr (FbTree) tree = n_ids > 0 ? fb_tree_new (model) : NULL;
  g_autoptr (GHashTable) printed = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n_ids; i++)
    print_composite (&(Printer){ .model = model, .text = text }, tree, fb_model_get (model, ids[i]), printed);
}

static gboolean
is_printed (const FbChange *change, const FbItem *item, gboolean with_training)
{
  return item != NULL && !fb_change_is_implied (change) && (with_training || !fb_item_is_for_training (item));
}

static char *
print_changes (const FbEdit *edit, gboolean inverse, gboolean with_training)
{
  const FbChanges *changes = fb_edit_get_changes (edit);
  const FbChange *items = (const FbChange *) (gpointer) changes->items->data;
  Printer self = { fb_edit_get_model (edit), inverse ? edit : NULL, 0, FB_PRINT_IDS, g_string_new (NULL) };
  g_autoptr (GHashTable) printed = g_hash_table_new (NULL, NULL);

  if (changes->settings_changed)
    print_settings (inverse ? fb_edit_get_old_settings (edit) : fb_model_get_settings (self.model),
                    self.text);
  for (guint i = 0; i < changes->items->len; i++)
    if (is_printed (&items[i], inverse ? items[i].after : items[i].before, with_training))
      g_string_append_printf (self.text, "drop %u\n", items[i].id);
  for (guint i = 0; i < changes->items->len; i++)
    print_datasheet (&self, inverse ? items[i].before : items[i].after, printed);
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbItem *item = inverse ? items[i].before : items[i].after;

      if (is_printed (&items[i], item, with_training))
        print_item (&self, item);
    }
  return g_string_free (self.text, FALSE);
}

char *
fb_print_edit (const FbEdit *edit)
{
  return print_changes (edit, FALSE, TRUE);
}

char *
fb_print_edit_for (const FbEdit *edit, gboolean with_training)
{
  return print_changes (edit, FALSE, with_training);
}

char *
fb_print_inverse (const FbEdit *edit)
{
  return print_changes (edit, TRUE, TRUE);
}
