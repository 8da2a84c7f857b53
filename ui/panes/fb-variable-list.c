#include "ui/panes/fb-variable-list.h"

#include "engine/sdk/fb-words.h"

struct _FbVariableRow
{
  GObject parent_instance;

  FbRef variable;
  GHashTable *rows; /* its list's, which it leaves when it goes */
};

struct _FbVariableList
{
  GObject parent_instance;

  GArray *variables; /* of FbRef */
  GHashTable *rows;  /* from FbRef to the rows that exist */
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE (FbVariableRow, fb_variable_row, G_TYPE_OBJECT)
G_DEFINE_FINAL_TYPE_WITH_CODE (FbVariableList, fb_variable_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

FbRef
fb_variable_row_get_variable (FbVariableRow *self)
{
  return self->variable;
}

static void
fb_variable_row_finalize (GObject *object)
{
  FbVariableRow *self = FB_VARIABLE_ROW (object);

  g_hash_table_remove (self->rows, &self->variable);
  g_hash_table_unref (self->rows);
  G_OBJECT_CLASS (fb_variable_row_parent_class)->finalize (object);
}

static void
fb_variable_row_class_init (FbVariableRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_variable_row_finalize;
}

static void
fb_variable_row_init (FbVariableRow *self)
{
}

static GType
get_item_type (GListModel *list)
{
  return FB_TYPE_VARIABLE_ROW;
}

static guint
get_n_items (GListModel *list)
{
  return FB_VARIABLE_LIST (list)->variables->len;
}

static gpointer
get_item (GListModel *list, guint position)
{
  FbVariableList *self = FB_VARIABLE_LIST (list);
  FbVariableRow *row;

  if (position >= self->variables->len)
    return NULL;

  row = g_hash_table_lookup (self->rows, &g_array_index (self->variables, FbRef, position));
  if (row != NULL)
    return g_object_ref (row);

  row = g_object_new (FB_TYPE_VARIABLE_ROW, NULL);
  row->variable = g_array_index (self->variables, FbRef, position);
  row->rows = g_hash_table_ref (self->rows);
  g_hash_table_insert (self->rows, &row->variable, row);

  return row;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
contains (const char *text, const char *folded)
{
  g_autofree char *folded_text = text != NULL ? fb_fold (text) : NULL;

  return folded_text != NULL && strstr (folded_text, folded) != NULL;
}

static gboolean
matches (const FbModel *model, FbRef variable, const char *folded)
{
  g_autofree char *tag = fb_model_dup_tag (model, variable);
  FbVariableInfo info;

  if (!fb_model_describe (model, variable, &info))
    return FALSE;

  return contains (tag, folded) || contains (info.desc, folded) || contains (info.unit, folded) ||
         (variable.port == 0 && info.writer.id != 0 &&
          contains (fb_model_get (model, info.writer.id)->name, folded));
}

static void
offer (GArray *variables, const FbModel *model, FbRef variable, const char *folded)
{
  if (*folded == '\0' || matches (model, variable, folded))
    g_array_append_val (variables, variable);
}

static GArray *
collect (const FbModel *model, const char *filter)
{
  GArray *variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  g_autofree char *folded = g_strstrip (fb_fold (filter));

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_VARIABLE)
      offer (variables, model, (FbRef){ item->id, 0 }, folded);
    else if (item->kind == FB_ITEM_MODULE)
      for (int port = 0; port < item->module.shape->n_ports; port++)
        if (item->module.shape->ports[port].role == FB_OUTPUT && item->bindings[port].to.id == 0)
          offer (variables, model, fb_module_get_variable (item, port), folded);

  return variables;
}

void
fb_variable_list_fill (FbVariableList *self, const FbModel *model, const char *filter)
{
  g_autoptr (GArray) before = self->variables;
  GArray *after = collect (model, filter);
  guint common = MIN (before->len, after->len), head = 0, tail = 0;

  /* Reporting only the middle that differs leaves the view where it was scrolled to. */
  while (head < common &&
         fb_ref_equal (g_array_index (before, FbRef, head), g_array_index (after, FbRef, head)))
    head++;
  while (head + tail < common && fb_ref_equal (g_array_index (before, FbRef, before->len - 1 - tail),
                                               g_array_index (after, FbRef, after->len - 1 - tail)))
    tail++;

  self->variables = after;
  if (head + tail < MAX (before->len, after->len))
    g_list_model_items_changed (G_LIST_MODEL (self), head, before->len - head - tail,
                                after->len - head - tail);
}

static void
fb_variable_list_finalize (GObject *object)
{
  FbVariableList *self = FB_VARIABLE_LIST (object);

  g_array_unref (self->variables);
  g_hash_table_unref (self->rows);
  G_OBJECT_CLASS (fb_variable_list_parent_class)->finalize (object);
}

static void
fb_variable_list_class_init (FbVariableListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = fb_variable_list_finalize;
}

static void
fb_variable_list_init (FbVariableList *self)
{
  self->variables = g_array_new (FALSE, FALSE, sizeof (FbRef));
  self->rows = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);
}
