/* From the rows of a file of maps to an edit. */
#include "engine/commands/fb-apply.h"
#include "engine/commands/fb-quote.h"
#include "engine/commands/fb-read.h"
#include "engine/exchange/fb-map-list.h"
#include "engine/exchange/fb-map-table.h"
#include "engine/links/fb-link-spec.h"
#include "engine/model/fb-link-keys.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  FbMapTable *table;
  FbModel *model;
  const char *link;
  FbProposal *proposal;

  GHashTable *old_by_number; /* the link's maps that no row has claimed yet */
  GHashTable *old_by_tag;    /* the first for each tag */
  GHashTable *lines;         /* a number to the line that has it */
  guint32 last_number;

  GString *deletions, *additions;
  GPtrArray *added; /* of FbMapRow, one for each line of `additions` */
} Import;

static const char *
get_tag (const FbItem *map)
{
  return fb_item_get_property (map, FB_TAG_KEY) + 1;
}

static void
refuse_row (Import *self, const FbMapRow *row, const GError *error)
{
  fb_proposal_add (self->proposal, FB_FINDING_REFUSAL, row->line, row->cells[FB_MAP_COLUMN_TAG], "%s",
                   error->message);
}

/* ---- Checking the cells, and spelling them as a command does ---- */

static gboolean
respell (const Import *self, const FbLinkKey *key, char **cell, GError **error)
{
  char text[FB_NUMBER_SIZE];
  double number;

  if (**cell == '\0')
    return !(key->is_word || key->is_required) || key->preset != NULL ||
           fb_refuse (error, _ ("Its “%s” is empty. Fill it in."), key->name);
  if (key->type == FB_LINK_KEY_INTEGER || key->type == FB_LINK_KEY_NUMBER)
    {
      if (!fb_notation_read (&self->table->notation, key->name, *cell, &number, error))
        return FALSE;
      g_free (*cell);
      *cell = g_strdup (fb_format_number (text, number));
    }
  if (!fb_link_key_read (key, *cell, &number, error))
    return FALSE;
  if (key->type == FB_LINK_KEY_CHOICE)
    {
      g_free (*cell);
      *cell = g_strdup (key->choices[(int) number]);
    }
  return TRUE;
}

static guint32
get_number (const FbMapRow *row)
{
  return (guint32) g_ascii_strtod (row->cells[FB_MAP_COLUMN_NUMBER], NULL);
}

static gboolean
check_row (Import *self, FbMapRow *row, GError **error)
{
  static const FbLinkKey number_key = { FB_MAP_NUMBER_KEY, .type = FB_LINK_KEY_INTEGER, .least = 1,
                                        .most = FB_MAX_MAP_NUMBER };
  const char *tag = row->cells[FB_MAP_COLUMN_TAG];
  gpointer number, line;
  FbRef variable;

  if (row->stray != NULL)
    return fb_refuse (error,
                      _ ("“%s” is to the right of the last heading. Quote a cell that has the separator."),
                      row->stray);
  if (*tag == '\0')
    return fb_refuse (error, _ ("Its “%s” is empty. Fill it in."), FB_TAG_KEY);
  if (!fb_model_resolve (self->model, tag, &variable, error) ||
      !fb_check_is_live (fb_model_get (self->model, variable.id), error) ||
      !respell (self, &number_key, &row->cells[FB_MAP_COLUMN_NUMBER], error))
    return FALSE;
  for (guint column = FB_MAP_COLUMN_KEYS; column < self->table->n_columns; column++)
    if (!respell (self, &self->table->keys[column - FB_MAP_COLUMN_KEYS], &row->cells[column], error))
      return FALSE;

  number = GUINT_TO_POINTER (get_number (row));
  if (number != NULL && (line = g_hash_table_lookup (self->lines, number)) != NULL)
    return fb_refuse (error, _ ("Line %u has the number %u too. Give one of them another."),
                      GPOINTER_TO_UINT (line), get_number (row));
  if (number != NULL)
    g_hash_table_insert (self->lines, number, GUINT_TO_POINTER (row->line));
  self->last_number = MAX (self->last_number, get_number (row));
  return TRUE;
}

/* ---- The edit ---- */

/* A row with no number keeps that of its tag's map, so that listeners need no new list. */
static guint32
choose_number (Import *self, const FbMapRow *row)
{
  const FbItem *old = g_hash_table_lookup (self->old_by_tag, row->cells[FB_MAP_COLUMN_TAG]);

  if (get_number (row) != 0)
    return get_number (row);
  if (old == NULL || g_hash_table_contains (self->lines, GUINT_TO_POINTER (fb_map_get_number (old))))
    return ++self->last_number;
  g_hash_table_insert (self->lines, GUINT_TO_POINTER (fb_map_get_number (old)), GUINT_TO_POINTER (row->line));
  return fb_map_get_number (old);
}

static gboolean
is_alike (const Import *self, const FbMapRow *row, const FbItem *map)
{
  const FbLinkKey *keys = self->table->keys;

  for (guint column = FB_MAP_COLUMN_KEYS; column < self->table->n_columns; column++)
    {
      const FbLinkKey *key = &keys[column - FB_MAP_COLUMN_KEYS];
      g_autofree char *stated = fb_link_key_dup_stated (keys, key, map);
      const char *cell = row->cells[column];
      double before, after;

      if (!g_str_equal (stated != NULL ? stated : "", cell) &&
          !(stated != NULL && fb_link_key_read (key, stated, &before, NULL) &&
            fb_link_key_read (key, cell, &after, NULL) && before == after))
        return FALSE;
    }
  return fb_same_name (get_tag (map), row->cells[FB_MAP_COLUMN_TAG]) &&
         g_str_equal (map->desc != NULL ? map->desc : "", row->cells[FB_MAP_COLUMN_DESC]);
}

static void
append_map (Import *self, const FbMapRow *row, guint32 number, const FbItem *old)
{
  GString *text = self->additions;

  g_string_append_printf (text, "map %s ", self->link);
  fb_append_word (text, row->cells[FB_MAP_COLUMN_TAG]);
  for (guint column = FB_MAP_COLUMN_KEYS; column < self->table->n_columns; column++)
    {
      const FbLinkKey *key = &self->table->keys[column - FB_MAP_COLUMN_KEYS];
      const char *cell = row->cells[column];

      if (key->is_word)
        fb_append_word (g_string_append_c (text, ' '), *cell != '\0' ? cell : key->preset);
      else if (*cell != '\0')
        fb_append_text (text, key->name, cell);
    }
  if (*row->cells[FB_MAP_COLUMN_DESC] != '\0')
    fb_append_text (text, "desc", row->cells[FB_MAP_COLUMN_DESC]);
  if (old != NULL)
    fb_append_text (text, "name", old->name);
  g_string_append_printf (text, " number=%u\n", number);
  g_ptr_array_add (self->added, (gpointer) row);
}

static void
import_row (Import *self, const FbMapRow *row)
{
  guint32 number = choose_number (self, row);
  const FbItem *old = g_hash_table_lookup (self->old_by_number, GUINT_TO_POINTER (number));
  const char *tag = row->cells[FB_MAP_COLUMN_TAG];

  g_hash_table_remove (self->old_by_number, GUINT_TO_POINTER (number));
  if (old != NULL && is_alike (self, row, old))
    {
      fb_proposal_add (self->proposal, FB_FINDING_UNCHANGED, row->line, tag, _ ("Map %u"), number);
      return;
    }
  fb_proposal_add (self->proposal, old != NULL ? FB_FINDING_CHANGED : FB_FINDING_NEW, row->line, tag,
                   _ ("Map %u"), number);
  if (old != NULL)
    g_string_append_printf (self->deletions, "delete %s\n", old->name);
  append_map (self, row, number, old);
}

/* The rows are sound one by one, and may still overlap. */
static void
review (const FbEdit *edit, gpointer data)
{
  Import *self = data;
  g_autoptr (GError) error = NULL;
  int line, first = 1;

  if (fb_link_specs_check_edit (edit, TRUE, &line, &error))
    return;
  for (const char *at = self->deletions->str; (at = strchr (at, '\n')) != NULL; at++)
    first++;
  if (line >= first && line - first < (int) self->added->len)
    refuse_row (self, g_ptr_array_index (self->added, line - first), error);
  else
    fb_proposal_add (self->proposal, FB_FINDING_REFUSAL, 0, "", "%s", error->message);
  g_clear_pointer (&self->proposal->commands, g_free);
}

static void
import_rows (Import *self, const GPtrArray *maps)
{
  GArray *rows = self->table->rows;

  for (guint i = maps->len; i-- > 0;)
    {
      FbItem *map = g_ptr_array_index (maps, i);

      g_hash_table_insert (self->old_by_number, GUINT_TO_POINTER (fb_map_get_number (map)), map);
      g_hash_table_insert (self->old_by_tag, (gpointer) get_tag (map), map);
      self->last_number = MAX (self->last_number, fb_map_get_number (map));
    }
  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (!check_row (self, &g_array_index (rows, FbMapRow, i), &error))
        refuse_row (self, &g_array_index (rows, FbMapRow, i), error);
    }
  if (self->proposal->counts[FB_FINDING_REFUSAL] > 0)
    return;

  for (guint i = 0; i < rows->len; i++)
    import_row (self, &g_array_index (rows, FbMapRow, i));
  for (guint i = 0; i < maps->len; i++)
    {
      const FbItem *map = g_ptr_array_index (maps, i);

      if (!g_hash_table_contains (self->old_by_number, GUINT_TO_POINTER (fb_map_get_number (map))))
        continue;
      g_string_append_printf (self->deletions, "delete %s\n", map->name);
      fb_proposal_add (self->proposal, FB_FINDING_WARNING, 0, get_tag (map),
                       _ ("Map %u is not in the file, so it is removed."), fb_map_get_number (map));
    }
}

static FbProposal *
propose (FbMapTable *table, FbModel *model, const FbItem *link)
{
  g_autoptr (GPtrArray) maps = fb_link_list_maps (model, link), added = g_ptr_array_new ();
  g_autoptr (GHashTable) by_number = g_hash_table_new (NULL, NULL), lines = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) by_tag = fb_name_table_new (NULL, NULL);
  g_autoptr (GString) deletions = g_string_new (NULL), additions = g_string_new (NULL);
  Import self = { table, model, link->name, fb_proposal_new (), by_number, by_tag,
                  lines, 0,     deletions,  additions,          added };
  g_autofree char *commands = NULL;

  for (guint i = 0; i < table->unknown_headings->len; i++)
    fb_proposal_add (self.proposal, FB_FINDING_WARNING, table->heading_line, "",
                     _ ("The maps of this link have no “%s”, so that column is left out."),
                     (const char *) g_ptr_array_index (table->unknown_headings, i));
  import_rows (&self, maps);
  commands = g_strconcat (deletions->str, additions->str, NULL);
  fb_proposal_finish (self.proposal, model, commands, review, &self);
  return self.proposal;
}

FbProposal *
fb_map_list_propose (const char *text, FbModel *model, FbId id, GError **error)
{
  const FbItem *link = fb_model_get (model, id);
  const FbLinkKind *kind = link != NULL && link->kind == FB_ITEM_LINK ? fb_link_kind_of (link) : NULL;
  g_autoptr (FbMapTable) table = kind != NULL ? fb_map_table_parse (text, kind, error) : NULL;

  if (kind == NULL)
    fb_refuse (error, _ ("That link is gone, or its kind is not known."));
  return table != NULL ? propose (table, model, link) : NULL;
}
