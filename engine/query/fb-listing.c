#include "engine/query/fb-listing.h"

#include "engine/model/fb-tree.h"
#include "engine/runtime/fb-order.h"
#include "engine/sdk/fb-words.h"

typedef struct
{
  FbRef subject;
  const char *words; /* the catalog's key, which is replaced only for an item that is stale here */
  char *text;        /* it is sorted by this or by the number; NULL and NAN if its cell is empty */
  double number;
  gboolean is_member, passes;
} Row;

struct FbListing
{
  const FbCatalog *catalog;
  const FbModel *model;
  FbItemKind kind;
  FbReadFunc read;
  gpointer read_data;

  FbSearch *search;
  char *system, *type, *algorithm;
  FbFlags flags;
  FbProperty sort;
  gboolean descending;

  GArray *rows;  /* all of them, sorted */
  GArray *shown; /* of FbRef */
  guint n_all;
  FbTurn *turns;
  FbId n_turns;

  GHashTable *stale; /* IDs */
  gboolean needs_sort, needs_filter, needs_turns;
};

FbListing *
fb_listing_new (const FbCatalog *catalog, FbItemKind kind, FbReadFunc read, gpointer user_data)
{
  FbListing *self = g_new (FbListing, 1);

  *self = (FbListing){
    .catalog = catalog,
    .model = fb_catalog_get_model (catalog),
    .kind = kind,
    .read = read,
    .read_data = user_data,
    .search = fb_search_new (""),
    .rows = g_array_new (FALSE, FALSE, sizeof (Row)),
    .shown = g_array_new (FALSE, FALSE, sizeof (FbRef)),
    .stale = g_hash_table_new (NULL, NULL),
    .needs_sort = TRUE,
    .needs_turns = TRUE,
  };
  return self;
}

static void
clear_filter (FbListing *self)
{
  fb_search_free (self->search);
  g_free (self->system);
  g_free (self->type);
  g_free (self->algorithm);
}

static void
clear_rows (FbListing *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    g_free (g_array_index (self->rows, Row, i).text);
  g_array_set_size (self->rows, 0);
}

void
fb_listing_free (FbListing *self)
{
  clear_filter (self);
  clear_rows (self);
  g_array_unref (self->rows);
  g_array_unref (self->shown);
  g_hash_table_unref (self->stale);
  g_free (self->turns);
  g_free (self);
}

void
fb_listing_set_filter (FbListing *self, const FbFilter *filter)
{
  clear_filter (self);
  self->search = fb_search_new (filter->text);
  self->system = g_strdup (filter->system);
  self->type = g_strdup (filter->type);
  self->algorithm = g_strdup (filter->algorithm);
  self->flags = filter->flags;
  self->needs_filter = TRUE;
}

void
fb_listing_set_sort (FbListing *self, FbProperty property, gboolean descending)
{
  self->sort = property;
  self->descending = descending;
  self->needs_sort = TRUE;
}

/* Whether it changes the sheet or the subsystem of what is in the item. */
static gboolean
moves_contents (const FbItem *before, const FbItem *after)
{
  return (after->kind == FB_ITEM_SHEET || fb_item_is_instance (after)) &&
         (before->parent != after->parent || g_strcmp0 (before->system, after->system) != 0 ||
          !g_str_equal (before->name, after->name));
}

void
fb_listing_note_changes (FbListing *self, const FbChanges *changes)
{
  g_autoptr (GHashTable) ids = fb_changes_list_affected (changes);
  GHashTableIter iter;
  gpointer id;

  for (g_hash_table_iter_init (&iter, ids); g_hash_table_iter_next (&iter, &id, NULL);)
    g_hash_table_add (self->stale, id);

  self->needs_turns |= changes->settings_changed;
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbChange *change = &g_array_index (changes->items, FbChange, i);
      gboolean stays = change->before != NULL && change->after != NULL;
      const FbItem *item = change->after != NULL ? change->after : change->before;

      if (item != NULL && item->kind == FB_ITEM_MODULE)
        self->needs_turns |= !stays || !fb_item_runs_alike (change->before, change->after);
      if (stays && moves_contents (change->before, change->after))
        {
          self->needs_filter |= self->system != NULL;
          self->needs_sort |= self->sort == FB_PROPERTY_SYSTEM || self->sort == FB_PROPERTY_SHEET;
        }
      /* A module shows the unit of its output's tag. */
      if (stays && item->kind == FB_ITEM_VARIABLE && change->after->variable.writer.id != 0)
        g_hash_table_add (self->stale, GUINT_TO_POINTER (change->after->variable.writer.id));
    }
}

double
fb_listing_get_number (const FbListing *self, FbRef subject, FbProperty property)
{
  FbTurn turn = subject.id < self->n_turns ? self->turns[subject.id] : (FbTurn){ 0 };
  guint place = property == FB_PROPERTY_ORDER ? turn.number : turn.loop;
  double value;

  if (property == FB_PROPERTY_ORDER || property == FB_PROPERTY_LOOP)
    return place != 0 ? (double) place : NAN;
  value = fb_property_get_number (self->model, subject, property);
  if (property == FB_PROPERTY_VALUE && self->read != NULL)
    self->read (fb_subject_get_variable (self->model, subject), &value, self->read_data);
  return value;
}

static gboolean
is_named (const char *name, const char *wanted)
{
  return name != NULL && (g_str_equal (name, wanted) || fb_same_name (name, wanted));
}

static gboolean
passes (const FbListing *self, const Row *row)
{
  FbVariableInfo info;
  const FbItem *item;

  if ((row->is_member && self->algorithm == NULL) || !fb_search_matches (self->search, row->words))
    return FALSE;
  if (self->system == NULL && self->algorithm == NULL && self->type == NULL && self->flags == 0)
    return TRUE;

  item = fb_model_get (self->model, row->subject.id);
  if (self->system != NULL && !is_named (fb_model_get_system (self->model, item), self->system))
    return FALSE;
  if (self->algorithm != NULL &&
      (item->kind != FB_ITEM_MODULE || !is_named (item->module.shape->algorithm->name, self->algorithm)))
    return FALSE;
  return (self->type == NULL && self->flags == 0) ||
         (fb_model_describe (self->model, row->subject, &info) &&
          (self->type == NULL || g_str_equal (fb_type_name (info.type), self->type)) &&
          (self->flags == 0 || (info.flags & self->flags) != 0));
}

static void
add_rows (const FbListing *self, GArray *rows, FbId id)
{
  const FbItem *item = fb_model_get (self->model, id);

  for (const FbEntry *entry = fb_catalog_get_entries (self->catalog, id); entry->key != NULL; entry++)
    {
      Row row = { entry->subject, entry->key, NULL, NAN, item->scope == FB_SCOPE_MEMBER };
      g_autofree char *text = NULL;

      if ((entry->subject.port != 0 ? FB_ITEM_VARIABLE : item->kind) != self->kind)
        continue;
      if (fb_property_is_number (self->sort))
        row.number = fb_listing_get_number (self, row.subject, self->sort);
      else if (self->sort != FB_PROPERTY_NONE)
        text = fb_property_dup_text (self->model, row.subject, self->sort);
      row.text = text != NULL ? fb_make_sort_key (text) : NULL;
      row.passes = passes (self, &row);
      g_array_append_val (rows, row);
    }
}

static int
compare_rows (gconstpointer data_a, gconstpointer data_b, gpointer user_data)
{
  const FbListing *self = user_data;
  const Row *a = data_a, *b = data_b;
  int order = (a->text == NULL && isnan (a->number)) - (b->text == NULL && isnan (b->number));

  if (order != 0)
    return order;
  order = a->text != NULL ? g_strcmp0 (a->text, b->text) : (a->number > b->number) - (a->number < b->number);
  if (order != 0)
    return self->descending ? -order : order;
  return (int) a->subject.id - (int) b->subject.id;
}

static void
sort_all (FbListing *self)
{
  clear_rows (self);
  for (FbId id = 1; id < fb_model_get_next_id (self->model); id++)
    add_rows (self, self->rows, id);
  if (self->sort != FB_PROPERTY_NONE)
    g_array_sort_with_data (self->rows, compare_rows, self);
}

static void
merge_stale (FbListing *self)
{
  g_autoptr (GArray) fresh = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GArray) old = self->rows;
  GHashTableIter iter;
  gpointer id;
  guint next = 0;

  for (g_hash_table_iter_init (&iter, self->stale); g_hash_table_iter_next (&iter, &id, NULL);)
    add_rows (self, fresh, GPOINTER_TO_UINT (id));
  g_array_sort_with_data (fresh, compare_rows, self);

  self->rows = g_array_sized_new (FALSE, FALSE, sizeof (Row), old->len + fresh->len);
  for (guint i = 0; i < old->len; i++)
    {
      const Row *row = &g_array_index (old, Row, i);

      if (g_hash_table_contains (self->stale, GUINT_TO_POINTER (row->subject.id)))
        {
          g_free (row->text);
          continue;
        }
      for (; next < fresh->len && compare_rows (&g_array_index (fresh, Row, next), row, self) < 0; next++)
        g_array_append_val (self->rows, g_array_index (fresh, Row, next));
      g_array_append_vals (self->rows, row, 1);
    }
  for (; next < fresh->len; next++)
    g_array_append_val (self->rows, g_array_index (fresh, Row, next));
}

const GArray *
fb_listing_refresh (FbListing *self)
{
  if (self->needs_turns && self->kind == FB_ITEM_MODULE)
    {
      g_free (self->turns);
      self->turns = fb_order_number_modules (self->model);
      self->n_turns = fb_model_get_next_id (self->model);
      self->needs_sort |= self->sort == FB_PROPERTY_ORDER || self->sort == FB_PROPERTY_LOOP;
    }

  if (self->needs_sort)
    sort_all (self);
  else if (g_hash_table_size (self->stale) > 0)
    merge_stale (self);

  g_array_set_size (self->shown, 0);
  self->n_all = 0;
  for (guint i = 0; i < self->rows->len; i++)
    {
      Row *row = &g_array_index (self->rows, Row, i);

      if (self->needs_filter && !self->needs_sort)
        row->passes = passes (self, row);
      if (row->passes)
        g_array_append_val (self->shown, row->subject);
      self->n_all += row->passes || !row->is_member;
    }

  g_hash_table_remove_all (self->stale);
  self->needs_sort = self->needs_filter = self->needs_turns = FALSE;
  return self->shown;
}

guint
fb_listing_count_all (const FbListing *self)
{
  return self->n_all;
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  g_autofree char *key_a = fb_make_sort_key (*(const char *const *) a);
  g_autofree char *key_b = fb_make_sort_key (*(const char *const *) b);

  return strcmp (key_a, key_b);
}

GStrv
fb_model_list_choices (const FbModel *model, FbProperty property)
{
  g_autoptr (GHashTable) spellings = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) names = fb_name_table_new (NULL, NULL);
  g_autofree gpointer *sorted = NULL;
  guint count;

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      const char *name = property == FB_PROPERTY_SYSTEM ? item->system
                         : item->kind == FB_ITEM_MODULE ? item->module.shape->algorithm->name
                                                        : NULL;

      if (name != NULL && g_hash_table_add (spellings, (gpointer) name))
        g_hash_table_insert (names, (gpointer) name, NULL);
    }
  sorted = g_hash_table_get_keys_as_array (names, &count);
  g_qsort_with_data (sorted, (int) count, sizeof (gpointer), compare_names, NULL);
  return g_strdupv ((GStrv) sorted);
}
