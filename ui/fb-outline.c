#include "ui/fb-outline.h"

#include "engine/model/fb-composite.h"
#include "engine/model/fb-properties.h"
#include "engine/query/fb-search.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE (FbOutlineRow, fb_outline_row, G_TYPE_OBJECT)

static void
fb_outline_row_finalize (GObject *object)
{
  FbOutlineRow *self = FB_OUTLINE_ROW (object);

  g_free (self->name);
  g_free (self->title);
  g_free (self->system);
  G_OBJECT_CLASS (fb_outline_row_parent_class)->finalize (object);
}

static void
fb_outline_row_class_init (FbOutlineRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_outline_row_finalize;
}

static void
fb_outline_row_init (FbOutlineRow *self)
{
}

gboolean
fb_outline_row_equal (const FbOutlineRow *a, const FbOutlineRow *b)
{
  return a->id == b->id && fb_page_is (a->page, b->page) && a->depth == b->depth &&
         a->has_children == b->has_children && a->is_expanded == b->is_expanded &&
         a->is_disabled == b->is_disabled && g_str_equal (a->name, b->name) &&
         g_strcmp0 (a->title, b->title) == 0 && g_strcmp0 (a->system, b->system) == 0;
}

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer keys)
{
  return strcmp (g_hash_table_lookup (keys, *(const gpointer *) a),
                 g_hash_table_lookup (keys, *(const gpointer *) b));
}

static void
sort_by_name (GPtrArray *items)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (guint i = 0; i < items->len; i++)
    g_hash_table_insert (keys, items->pdata[i], fb_make_sort_key (((const FbItem *) items->pdata[i])->name));
  g_ptr_array_sort_with_data (items, compare_keys, keys);
}

GPtrArray *
fb_outline_list_kind (const FbModel *model, FbItemKind kind)
{
  GPtrArray *items = g_ptr_array_new ();

  for (const FbItem *item = NULL; (item = fb_model_next_of (model, kind, item));)
    g_ptr_array_add (items, (gpointer) item);
  sort_by_name (items);
  return items;
}

/* ---- The rows ---- */

typedef struct
{
  const FbModel *model;
  GHashTable *expanded;
  GHashTable *children;        /* a row's ID to a GPtrArray of FbItem */
  GHashTable *running, *still; /* the sheets that have such a module on or under them */
  GPtrArray *rows;
} Listing;

static void
add_child (Listing *self, FbId parent, const FbItem *item)
{
  GPtrArray *children = g_hash_table_lookup (self->children, GUINT_TO_POINTER (parent));

  if (!children)
    g_hash_table_insert (self->children, GUINT_TO_POINTER (parent), children = g_ptr_array_new ());
  g_ptr_array_add (children, (gpointer) item);
}

/* The main sheet is not above the others. */
static void
mark_sheets (Listing *self, const FbItem *module)
{
  GHashTable *marked = module->module.disabled ? self->still : self->running;
  FbId id = module->parent;

  while (g_hash_table_add (marked, GUINT_TO_POINTER (id)) && id != 0 &&
         fb_model_get (self->model, id)->parent != 0)
    id = fb_model_get (self->model, id)->parent;
}

static void
survey (Listing *self, const FbItem *item)
{
  const FbItem *composite =
      item->scope != FB_SCOPE_MEMBER ? fb_model_get_composite (self->model, item) : NULL;

  if (item->kind == FB_ITEM_SHEET)
    add_child (self, item->parent, item);
  else if (fb_item_is_container (item))
    add_child (self, FB_OUTLINE_HEADING (item->kind), item);
  else if (composite)
    add_child (self, composite->id, item);
  if (item->kind == FB_ITEM_MODULE && item->scope == FB_SCOPE_PLANT)
    mark_sheets (self, item);
}

static FbOutlineRow *
add_row (Listing *self, FbId id, const char *name, int depth)
{
  FbOutlineRow *row = g_object_new (FB_TYPE_OUTLINE_ROW, NULL);
  gpointer key = GUINT_TO_POINTER (id);

  row->id = row->page.sheet = id;
  row->name = g_strdup (name);
  row->depth = depth;
  row->is_heading = id > FB_MAX_ID;
  row->has_children = id != 0 && g_hash_table_contains (self->children, key);
  row->is_expanded = row->has_children && g_hash_table_contains (self->expanded, key);
  row->is_disabled = g_hash_table_contains (self->still, key) && !g_hash_table_contains (self->running, key);
  g_ptr_array_add (self->rows, row);
  return row;
}

static void
add_rows_under (Listing *self, FbId parent, int depth)
{
  GPtrArray *children = g_hash_table_lookup (self->children, GUINT_TO_POINTER (parent));

  if (!children)
    return;

  /* Panels stay in the order in which they were made, as the operator has them. */
  if (parent != FB_OUTLINE_HEADING (FB_ITEM_PANEL))
    sort_by_name (children);
  for (guint i = 0; i < children->len; i++)
    {
      const FbItem *item = children->pdata[i];
      FbOutlineRow *row = add_row (self, item->id, item->name, depth);

      row->title = g_strdup (item->desc);
      row->system = g_strdup (item->system);
      row->is_sheet = item->kind == FB_ITEM_SHEET;
      if (item->kind == FB_ITEM_MODULE)
        {
          row->page = (FbPage){ parent, item->id };
          row->is_disabled = item->module.disabled;
        }
      if (row->is_expanded)
        add_rows_under (self, item->id, depth + 1);
    }
}

static void
add_heading (Listing *self, FbItemKind kind, const char *title)
{
  FbId id = FB_OUTLINE_HEADING (kind);

  if (g_hash_table_contains (self->children, GUINT_TO_POINTER (id)) &&
      add_row (self, id, title, 0)->is_expanded)
    add_rows_under (self, id, 1);
}

GPtrArray *
fb_outline_list (const FbModel *model, GHashTable *expanded, FbPage current)
{
  g_autoptr (GHashTable) children =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) running = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) still = g_hash_table_new (NULL, NULL);
  Listing self = {
    model, expanded, children, running, still, g_ptr_array_new_with_free_func (g_object_unref)
  };

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    survey (&self, item);

  if (current.sheet == 0 || fb_outline_has_main_sheet (model))
    add_row (&self, 0, fb_page_get_name (model, (FbPage){ 0 }), 0);
  add_rows_under (&self, 0, 0);
  add_heading (&self, FB_ITEM_PANEL, _ ("Panels"));
  add_heading (&self, FB_ITEM_COMPOSITE, _ ("Composites"));
  add_heading (&self, FB_ITEM_SYMBOL, _ ("Symbols"));
  return self.rows;
}

void
fb_outline_expand_to (const FbModel *model, GHashTable *expanded, FbPage page)
{
  const FbItem *item = fb_model_get (model, page.sheet);

  if (item && item->kind != FB_ITEM_SHEET)
    g_hash_table_add (expanded, GUINT_TO_POINTER (FB_OUTLINE_HEADING (item->kind)));
  if (page.instance != 0)
    g_hash_table_add (expanded, GUINT_TO_POINTER (page.sheet));
  while (item && (item = fb_model_get (model, item->parent)))
    g_hash_table_add (expanded, GUINT_TO_POINTER (item->id));
}

gboolean
fb_outline_is_changed (const FbChanges *changes)
{
  for (guint i = 0; i < changes->items->len; i++)
    {
      const FbItem *before = g_array_index (changes->items, FbChange, i).before;
      const FbItem *after = g_array_index (changes->items, FbChange, i).after;

      if (!before || !after || before->parent != after->parent || fb_item_is_container (after) ||
          g_strcmp0 (fb_item_get_property (before, FB_TYPE_KEY), fb_item_get_property (after, FB_TYPE_KEY)) !=
              0 ||
          fb_item_is_instance (before) || fb_item_is_instance (after) ||
          (after->kind == FB_ITEM_MODULE && before->module.disabled != after->module.disabled))
        return TRUE;
    }
  return FALSE;
}

/* ---- Pages ---- */

gboolean
fb_outline_has_main_sheet (const FbModel *model)
{
  return fb_outline_get_first_page (model).sheet == 0;
}

FbPage
fb_outline_get_first_page (const FbModel *model)
{
  g_autoptr (GArray) sheets = fb_model_list_sheets (model);

  return (FbPage){ g_array_index (sheets, FbId, 0) };
}

gboolean
fb_item_is_within (const FbModel *model, const FbItem *item, FbId ancestor)
{
  while (item && item->id != ancestor)
    item = fb_model_get (model, item->parent);
  return item != NULL;
}

gboolean
fb_page_exists (const FbModel *model, FbPage page)
{
  const FbItem *sheet = fb_model_get (model, page.sheet);
  const FbItem *instance = fb_model_get (model, page.instance);

  if (page.instance != 0)
    return sheet && instance && instance->scope != FB_SCOPE_MEMBER &&
           fb_model_get_composite (model, instance) == sheet;
  return page.sheet == 0 || (sheet && fb_item_is_container (sheet) && !fb_item_is_for_training (sheet));
}

gboolean
fb_page_is_panel (const FbModel *model, FbPage page)
{
  const FbItem *item = fb_model_get (model, page.sheet);

  return item && (item->kind == FB_ITEM_PANEL || item->kind == FB_ITEM_SYMBOL);
}

const char *
fb_page_get_name (const FbModel *model, FbPage page)
{
  const FbItem *item = fb_model_get (model, page.instance != 0 ? page.instance : page.sheet);

  return item ? item->name : _ ("Main Sheet");
}
