/* Where a part's blocks go, so that none lands on another. */
#include "engine/exchange/fb-merge-private.h"
#include "engine/sdk/fb-words.h"

/* Only the diagram knows how tall a block is. These err on the roomy side, and keep to its grid. */
#define BLOCK_HEIGHT 80
#define ROW_HEIGHT 20
#define GAP 80
#define GRID 40

#define MAX_SHEET_NAME_LENGTH 60

static gboolean
is_block (const FbItem *item)
{
  if (item->scope != FB_SCOPE_PLANT)
    return FALSE;
  if (item->kind == FB_ITEM_VARIABLE)
    return item->variable.writer.id == 0 && !isnan (item->x);
  return item->kind == FB_ITEM_MODULE || item->kind == FB_ITEM_NOTE;
}

static gboolean
uses_main_sheet (const FbSide *side)
{
  for (const FbItem *item = NULL; (item = fb_model_next (side->model, item));)
    if (item->parent == 0 && is_block (item))
      return TRUE;
  return FALSE;
}

/* "Feed water (2).fbs" gives Feed-water-2. */
static char *
name_after_file (const char *title)
{
  const char *suffix = strrchr (title, '.');
  GString *name = g_string_new (NULL);
  gboolean is_apart = FALSE;
  int length = 0;

  for (const char *at = title; *at != '\0' && at != suffix && length++ < MAX_SHEET_NAME_LENGTH;
       at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);
      gboolean is_letter = g_unichar_isalnum (c) || g_unichar_ismark (c) || c == '_';

      if (is_letter)
        g_string_append_unichar (g_string_append (name, is_apart && name->len > 0 ? "-" : ""), c);
      is_apart = !is_letter;
    }
  if (!fb_is_name (name->str))
    g_string_prepend (name, name->len > 0 ? "Part-" : "Part");
  return g_string_free (name, FALSE);
}

static void
leave_main_sheet (FbMerge *self, const FbSide *part, FbEdit *edit)
{
  g_autofree char *base = name_after_file (part->title);
  g_autofree char *name = fb_merge_make_name (self, base);
  const FbItem *sheet = fb_edit_add (edit, FB_ITEM_SHEET, 0, name, NULL);

  for (const FbItem *item = NULL; sheet != NULL && (item = fb_model_next (part->model, item));)
    if (item->parent == 0 && item->kind <= FB_ITEM_NOTE && (is_block (item) || item->n_users > 0))
      fb_edit_touch (edit, item->id)->parent = sheet->id;
}

static double
guess_height (const FbItem *item)
{
  double n_rows = item->n_bindings;

  if (item->kind == FB_ITEM_NOTE && item->desc != NULL)
    {
      n_rows = (double) strlen (item->desc) * ROW_HEIGHT / 2 / item->note.width;
      for (const char *at = item->desc; (at = strchr (at, '\n')); at++)
        n_rows++;
    }
  return MAX (BLOCK_HEIGHT + ROW_HEIGHT * n_rows, item->kind == FB_ITEM_NOTE ? item->note.height : 0);
}

static void
measure (const FbSide *side, const FbTree *tree, const FbItem *sheet, double *top, double *bottom)
{
  const GArray *ids = fb_tree_get_children (tree, sheet->id);

  for (guint i = 0; i < ids->len; i++)
    {
      const FbItem *item = fb_model_get (side->model, g_array_index (ids, FbId, i));

      if (is_block (item))
        {
          *top = fmin (*top, item->y);
          *bottom = fmax (*bottom, item->y + guess_height (item));
        }
    }
}

/* What is on @sheet goes below all that earlier sides have there, and stays in its subsystem. */
static void
share_sheet (FbMerge *self, FbTree **trees, const FbSide *part, const FbItem *sheet, FbEdit *edit)
{
  const GArray *ids = fb_tree_get_children (trees[part->place], sheet->id);
  const char *system = fb_model_get_system (part->model, sheet);
  double top = NAN, bottom = NAN, unused = NAN;
  gboolean is_shared = FALSE, changes_system = FALSE;

  for (const FbSide *side = self->sides; side < part; side++)
    {
      const FbItem *other = fb_model_find (side->model, sheet->name);

      if (other == NULL || other->kind != FB_ITEM_SHEET)
        continue;
      if (!is_shared)
        changes_system = system != NULL && g_strcmp0 (system, fb_model_get_system (side->model, other)) != 0;
      is_shared = TRUE;
      measure (side, trees[side->place], other, &unused, &bottom);
    }
  measure (part, trees[part->place], sheet, &top, &unused);

  for (guint i = 0; is_shared && i < ids->len; i++)
    {
      FbItem *item = fb_edit_touch (edit, g_array_index (ids, FbId, i));

      if (bottom + GAP > top)
        item->y += GRID * ceil ((bottom + GAP - top) / GRID);
      if (changes_system && item->system == NULL)
        item->system = g_strdup (system);
    }
}

void
fb_merge_lay_out (FbMerge *self, const FbSide *part, FbEdit *edit)
{
  g_autoptr (GPtrArray) trees = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_tree_free);
  gboolean is_main_sheet_used = FALSE;

  for (const FbSide *side = self->sides; side <= part; side++)
    {
      g_ptr_array_add (trees, fb_tree_new (side->model));
      is_main_sheet_used |= side < part && uses_main_sheet (side);
    }
  for (const FbItem *item = NULL; (item = fb_model_next (part->model, item));)
    if (item->kind == FB_ITEM_SHEET)
      share_sheet (self, (FbTree **) trees->pdata, part, item, edit);
  if (is_main_sheet_used && uses_main_sheet (part))
    leave_main_sheet (self, part, edit);
}
