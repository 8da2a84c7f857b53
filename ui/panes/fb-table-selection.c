/* Selecting several rows of a table pane, with Shift and Control. Rows are kept by subject, so a selection
 * lasts through edits and sorting. */
#include "ui/panes/fb-table-pane-private.h"

#define MOST_SELECTED 1000

static int
find (const GArray *selected, FbRef subject)
{
  for (guint i = 0; i < selected->len; i++)
    if (fb_ref_equal (g_array_index (selected, FbRef, i), subject))
      return (int) i;
  return -1;
}

static gboolean
is_selected (guint row, gpointer self)
{
  return find (fb_table_pane_get_private (self)->selected,
               FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, row)) >= 0;
}

static void
show (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  fb_grid_show_selection (priv->grid, priv->selected->len > 0 ? is_selected : NULL);
}

static void
select_range (FbTablePane *self, int first, int last)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);

  g_array_set_size (priv->selected, 0);
  for (int row = first; row <= MIN (last, (int) priv->n_rows - 1) && row - first < MOST_SELECTED; row++)
    {
      FbRef subject = FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, (guint) row);

      g_array_append_val (priv->selected, subject);
    }
  show (self);
}

void
fb_table_pane_select_all (FbTablePane *self)
{
  select_range (self, 0, G_MAXINT);
}

void
fb_table_pane_unselect (FbTablePane *self)
{
  fb_table_pane_get_private (self)->anchor = -1;
  select_range (self, 0, -1);
}

static void
toggle (FbTablePane *self, FbRef subject)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  int index;

  if (priv->selected->len == 0 && priv->current.id != 0)
    g_array_append_val (priv->selected, priv->current);
  index = find (priv->selected, subject);
  if (index >= 0)
    g_array_remove_index (priv->selected, (guint) index);
  else if (priv->selected->len < MOST_SELECTED)
    g_array_append_val (priv->selected, subject);
  show (self);
}

void
fb_table_pane_select (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  GdkModifierType modifiers = fb_grid_get_modifiers (priv->grid);
  int row = fb_grid_get_cursor_row (priv->grid);

  if (row < 0 || ((modifiers & GDK_BUTTON3_MASK) && is_selected ((guint) row, self)))
    return;

  if ((modifiers & GDK_SHIFT_MASK) && priv->anchor >= 0)
    {
      select_range (self, MIN (priv->anchor, row), MAX (priv->anchor, row));
      return;
    }
  if (modifiers & GDK_CONTROL_MASK)
    toggle (self, FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, (guint) row));
  else
    fb_table_pane_unselect (self);
  priv->anchor = row;
}

GArray *
fb_table_pane_list_selected (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  GArray *subjects = g_array_new (FALSE, FALSE, sizeof (FbRef));

  for (guint row = 0; row < priv->n_rows; row++)
    if (is_selected (row, self))
      {
        FbRef subject = FB_TABLE_PANE_GET_CLASS (self)->get_subject (self, row);

        g_array_append_val (subjects, subject);
      }
  if (subjects->len == 0 && fb_table_pane_get_current (self).id != 0)
    g_array_append_val (subjects, priv->current);
  return subjects;
}

GStrv
fb_table_pane_dup_selected_tags (FbTablePane *self)
{
  FbTablePanePrivate *priv = fb_table_pane_get_private (self);
  FbTablePaneClass *klass = FB_TABLE_PANE_GET_CLASS (self);
  const FbModel *model = fb_table_pane_get_model (self);
  g_autoptr (GHashTable) wanted = g_hash_table_new (fb_ref_hash, fb_ref_key_equal);
  GPtrArray *tags = g_ptr_array_new ();

  for (guint i = 0; i < priv->selected->len; i++)
    g_hash_table_add (wanted, &g_array_index (priv->selected, FbRef, i));
  for (guint row = 0; row < priv->n_rows && g_hash_table_size (wanted) > 0; row++)
    {
      FbRef subject = klass->get_subject (self, row);
      FbRef variable =
          g_hash_table_remove (wanted, &subject) ? klass->get_variable (self, row) : (FbRef){ 0 };
      const FbItem *item = fb_model_get (model, variable.id);
      g_autofree char *tag =
          item != NULL && item->scope != FB_SCOPE_MEMBER ? fb_item_dup_tag (item, variable) : NULL;

      if (tag != NULL && !g_ptr_array_find_with_equal_func (tags, tag, g_str_equal, NULL))
        g_ptr_array_add (tags, g_steal_pointer (&tag));
    }
  g_ptr_array_add (tags, NULL);
  return (GStrv) g_ptr_array_free (tags, FALSE);
}
