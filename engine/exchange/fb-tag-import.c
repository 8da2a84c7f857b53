/* From rows to an edit. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/exchange/fb-tag-list-private.h"
#include "engine/exchange/fb-variable-change.h"
#include "engine/model/fb-rules.h"
#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const FbTagList *list;
  FbModel *model;
  FbProposal *proposal;
  GHashTable *lines; /* where each tag first stands */
  GString *commands;
} Import;

static void
read_text (const char *cell, char **field)
{
  if (cell == NULL)
    return;
  g_free (*field);
  *field = *cell != '\0' ? g_strdup (cell) : NULL;
}

/* What control systems and design institutes call the types. */
static const char *const *const type_words[] = {
  [FB_REAL] = (const char *const[]){ "float", "double", "lreal", "analog", "analogue", "ai", "ao", "模拟量",
                                     "实数", "实型", "浮点", "浮点型", NULL },
  [FB_INT] = (const char *const[]){ "integer", "dint", "整数", "整型", NULL },
  [FB_BOOL] = (const char *const[]){ "boolean", "digital", "discrete", "binary", "bit", "di", "do", "开关量",
                                     "数字量", "布尔", "布尔型", NULL },
};

static gboolean
read_type (const char *cell, FbType *type, GError **error)
{
  const char *const types[] = { fb_type_name (FB_REAL), fb_type_name (FB_INT), fb_type_name (FB_BOOL),
                                fb_type_name (FB_FLUID), NULL };
  g_autofree char *word = NULL;
  int index = -1;

  if (cell == NULL || *cell == '\0')
    return TRUE;
  word = g_ascii_strdown (cell, -1);
  for (int i = 0; i < (int) G_N_ELEMENTS (type_words); i++)
    if (g_strv_contains (type_words[i], word))
      index = i;
  if (index < 0)
    index = fb_read_choice ("type", cell, types, error);
  *type = (FbType) MAX (index, 0);
  return index >= 0;
}

static gboolean
read_number (const Import *self, const FbTagRow *row, FbTagColumn column, double *value, GError **error)
{
  const char *cell = row->cells[column], *name = fb_tag_column_name (column);
  gboolean is_limit = column != FB_COLUMN_VALUE;

  if (cell == NULL || (*cell == '\0' && !is_limit))
    return TRUE;
  *value = INFINITY;
  if (*cell != '\0' && !fb_notation_read (&self->list->notation, name, cell, value, error))
    return FALSE;
  if (*cell != '\0' && !fb_notation_read (&self->list->column_notations[column], name, cell, value, NULL))
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, row->line, row->cells[FB_COLUMN_TAG],
                     _ ("“%s” under “%s” is read as having decimals, like the numbers in other columns. If "
                        "its mark sets off thousands, remove that."),
                     cell, name);
  if (!is_limit || !isinf (*value))
    return fb_check_value (FB_REAL, name, *value, error);
  *value = NAN;
  return TRUE;
}

static gboolean
read_flags (const char *cell, FbFlags *flags, GError **error)
{
  static const char *const separators[] = { ";", "|", "\t", "\n", "、", "\u00a0", "\u3000" };
  g_autoptr (GString) words = g_string_new (cell);

  for (guint i = 0; words->len > 0 && i < G_N_ELEMENTS (separators); i++)
    g_string_replace (words, separators[i], ",", 0);
  return cell == NULL || fb_flags_parse (words->str, flags, error);
}

static gboolean
read_cells (const Import *self, const FbTagRow *row, const FbItem *old, FbItem *item, GError **error)
{
  const char *system = row->cells[FB_COLUMN_SYSTEM];

  read_text (row->cells[FB_COLUMN_DESC], &item->desc);
  read_text (row->cells[FB_COLUMN_UNIT], &item->variable.unit);

  /* A list shows the subsystem that a tag has from its sheet, and it goes on following that. */
  if (old == NULL || g_strcmp0 (system, fb_model_get_system (self->model, old)) != 0)
    read_text (system, &item->system);
  return read_type (row->cells[FB_COLUMN_TYPE], &item->variable.type, error) &&
         read_number (self, row, FB_COLUMN_VALUE, &item->variable.value, error) &&
         read_number (self, row, FB_COLUMN_LOW, &item->variable.low, error) &&
         read_number (self, row, FB_COLUMN_HIGH, &item->variable.high, error) &&
         read_flags (row->cells[FB_COLUMN_FLAGS], &item->variable.flags, error);
}

static gboolean
check_row (Import *self, const FbTagRow *row, GError **error)
{
  const char *tag = row->cells[FB_COLUMN_TAG];
  guint first = GPOINTER_TO_UINT (g_hash_table_lookup (self->lines, tag));

  if (*tag == '\0')
    return fb_refuse (error, _ ("The row has no tag. Give it one, or remove it."));
  if (first != 0)
    return fb_refuse (error, _ ("“%s” is at line %u too. Remove one of the two rows."), tag, first);
  g_hash_table_insert (self->lines, (gpointer) tag, GUINT_TO_POINTER (row->line));
  if (strchr (tag, '/') != NULL)
    return fb_refuse (error, _ ("“%s” cannot be a name. Use letters, digits, _ and -."), tag);
  if (row->stray != NULL)
    return fb_refuse (
        error,
        _ ("“%s” is under no heading, so the cells may have shifted. Put quotes round a cell that "
           "has the separator in it, or give the column a heading."),
        row->stray);
  return TRUE;
}

static gboolean
import_row (Import *self, const FbTagRow *row, GError **error)
{
  const char *tag = row->cells[FB_COLUMN_TAG];
  const FbItem *holder = fb_model_find (self->model, tag);
  const FbItem *old = holder != NULL && holder->kind == FB_ITEM_VARIABLE ? holder : NULL;
  g_autoptr (FbItem) item = old != NULL ? fb_item_copy (old) : fb_item_new (FB_ITEM_VARIABLE, 0, tag);
  g_autoptr (GString) line = g_string_new (old != NULL ? "edit " : "var ");
  g_autoptr (GString) story = g_string_new (NULL);
  g_autoptr (FbEdit) trial = NULL;
  g_autofree char *warning = NULL;
  FbFindingKind kind = old != NULL ? FB_FINDING_CHANGED : FB_FINDING_NEW;

  if (!check_row (self, row, error) || !read_cells (self, row, old, item, error))
    return FALSE;
  warning = fb_variable_dup_live_warning (old, item);
  fb_append_word (line, item->name);
  if (!fb_variable_append_change (old, item, line, story) && old != NULL)
    kind = FB_FINDING_UNCHANGED;

  /* Each row is tried alone, so that all the bad ones are found. */
  else if ((trial = fb_apply_text (self->model, line->str, error)) == NULL)
    return FALSE;
  else
    g_string_append_printf (self->commands, "%s\n", line->str);
  fb_proposal_add (self->proposal, kind, row->line, item->name, "%s", story->str);
  if (warning != NULL)
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, row->line, item->name, "%s", warning);
  return TRUE;
}

/* A totaliser may well have such a tag, so the row is not dropped. */
static void
warn_of_total (Import *self, const FbTagRow *last)
{
  static const char *const words[] = { "total",    "totals", "sum",  "summe", "gesamt",
                                       "ergebnis", "合计",   "总计", "汇总",  NULL };
  g_autofree char *tag = fb_fold (last->cells[FB_COLUMN_TAG]);

  if (g_strv_contains (words, tag) && fb_model_find (self->model, tag) == NULL)
    fb_proposal_add (self->proposal, FB_FINDING_WARNING, last->line, last->cells[FB_COLUMN_TAG],
                     _ ("The last row is read as a tag. If it is a sum of the rows above, remove it."));
}

FbProposal *
fb_tag_list_propose (const FbTagList *list, FbModel *model)
{
  g_autoptr (GHashTable) lines = fb_name_table_new (NULL, NULL);
  g_autoptr (GString) commands = g_string_new (NULL);
  Import self = { list, model, fb_proposal_new (), lines, commands };

  for (guint i = 0; i < list->unknown_headings->len; i++)
    fb_proposal_add (
        self.proposal, FB_FINDING_WARNING, list->heading_line, "",
        _ ("The column “%s” is left out. Those read are tag, desc, unit, type, value, low, high, "
           "system and flags."),
        (const char *) g_ptr_array_index (list->unknown_headings, i));
  for (guint i = 0; i < list->rows->len; i++)
    {
      const FbTagRow *row = &g_array_index (list->rows, FbTagRow, i);
      g_autoptr (GError) error = NULL;

      import_row (&self, row, &error);
      if (error != NULL)
        fb_proposal_add (self.proposal, FB_FINDING_REFUSAL, row->line, row->cells[FB_COLUMN_TAG], "%s",
                         error->message);
    }
  if (list->rows->len > 0)
    warn_of_total (&self, &g_array_index (list->rows, FbTagRow, list->rows->len - 1));
  fb_proposal_finish (self.proposal, model, commands->str, NULL, NULL);
  return self.proposal;
}
