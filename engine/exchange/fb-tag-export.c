#include "engine/exchange/fb-csv.h"
#include "engine/exchange/fb-tag-list-private.h"
#include "engine/exchange/fb-variable-change.h"
#include "engine/model/fb-tree.h"
#include "engine/sdk/fb-words.h"

static void
append_text (GString *row, const char *text)
{
  fb_csv_append_text (g_string_append_c (row, ','), text != NULL ? text : "");
}

static void
append_limit (GString *row, double limit)
{
  char number[FB_NUMBER_SIZE];

  g_string_append_printf (row, ",%s", isnan (limit) ? "" : fb_format_number (number, limit));
}

/* In the order of FbTagColumn. */
static void
append_row (GString *text, const FbModel *model, const FbItem *item)
{
  g_autofree char *value = fb_variable_dup_value (item);
  g_autofree char *flags = fb_flags_to_string (item->variable.flags);

  fb_csv_append_text (text, item->name);
  append_text (text, item->desc);
  append_text (text, item->variable.unit);
  g_string_append_printf (text, ",%s,%s", fb_type_name (item->variable.type), value);
  append_limit (text, item->variable.low);
  append_limit (text, item->variable.high);
  append_text (text, fb_model_get_system (model, item));
  append_text (text, flags);
  g_string_append (text, "\r\n");
}

char *
fb_tag_list_print (const FbModel *model)
{
  GString *text = g_string_new (NULL);

  for (int column = 0; column < FB_N_TAG_COLUMNS; column++)
    g_string_append_printf (text, "%s%s", fb_tag_column_name (column),
                            column + 1 < FB_N_TAG_COLUMNS ? "," : "\r\n");
  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->kind == FB_ITEM_VARIABLE && item->scope == FB_SCOPE_PLANT)
      append_row (text, model, item);
  return g_string_free (text, FALSE);
}

gboolean
fb_tag_list_save (const FbModel *model, GFile *file, const char *encoding, GError **error)
{
  g_autofree char *text = fb_tag_list_print (model);

  return fb_csv_save (text, file, encoding, error);
}
