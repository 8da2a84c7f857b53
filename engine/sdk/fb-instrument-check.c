#include "engine/sdk/fb-instrument-check.h"

#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

#define LONGEST_SIDE 2000

static gboolean
is_text (const char *text)
{
  return text != NULL && *text != '\0' && g_utf8_validate (text, -1, NULL);
}

static gboolean
is_text_or_none (const char *text)
{
  return text == NULL || g_utf8_validate (text, -1, NULL);
}

static gboolean
has_good_key (const FbInstrumentEntry *entry, int field)
{
  /* These belong to the `instrument` command. */
  static const char *const taken[] = { "id",    "type",   "panel", "pos",    "size",  "angle", "z",
                                       "group", "locked", "desc",  "system", "sheet", NULL };
  const char *key = entry->fields[field].key;

  for (int i = 0; i < field; i++)
    if (g_str_equal (entry->fields[i].key, key))
      return FALSE;
  return g_ascii_islower (*key) && key[strspn (key, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0' &&
         !g_strv_contains (taken, key);
}

static gboolean
has_good_preset (const FbInstrumentField *field)
{
  double number;

  if (field->preset == NULL || field->kind == FB_FIELD_TEXT)
    return is_text_or_none (field->preset);
  if (field->kind == FB_FIELD_SWITCH)
    return g_str_equal (field->preset, "true") || g_str_equal (field->preset, "false");
  return field->kind != FB_FIELD_TARGET && fb_parse_number (field->preset, &number) && isfinite (number);
}

static char *
find_fault (const FbInstrumentEntry *entry)
{
  int n_targets = 0;

  if (!is_text (entry->title) || !is_text (entry->summary) || !is_text_or_none (entry->help))
    return g_strdup_printf (_ ("The instrument %s needs a title and a summary, in UTF-8."), entry->name);
  if (!(entry->width >= 1 && entry->width <= LONGEST_SIDE && entry->height >= 1 &&
        entry->height <= LONGEST_SIDE))
    return g_strdup_printf (_ ("The instrument %s needs a width and a height from 1 to %d."), entry->name,
                            LONGEST_SIDE);
  if (entry->draw_still == NULL && entry->draw_live == NULL)
    return g_strdup_printf (_ ("The instrument %s needs draw_still or draw_live."), entry->name);

  for (int i = 0; i < FB_MAX_FIELDS && entry->fields[i].key != NULL; i++)
    {
      const FbInstrumentField *field = &entry->fields[i];

      if (!has_good_key (entry, i))
        return g_strdup_printf (_ ("Field %d of the instrument %s needs a key that is not taken, of small "
                                   "letters, digits and _."),
                                i, entry->name);
      if ((guint) field->kind > FB_FIELD_TEXT || !is_text (field->label) || !is_text_or_none (field->help) ||
          !has_good_preset (field))
        return g_strdup_printf (
            _ ("The field “%s” of the instrument %s needs a kind, a label, and a preset that fits the kind."),
            field->key, entry->name);
      n_targets += field->kind == FB_FIELD_TARGET;
    }
  if (n_targets != (entry->click != NULL))
    return g_strdup_printf (_ ("The instrument %s needs both click and one target, or neither."),
                            entry->name);
  return NULL;
}

char *
fb_instrument_entries_find_fault (const FbInstrumentEntry *const *entries)
{
  char *fault = NULL;

  for (int i = 0; fault == NULL && entries != NULL && entries[i] != NULL; i++)
    {
      if (!is_text (entries[i]->name) || !fb_is_name (entries[i]->name))
        return g_strdup_printf (_ ("Instrument %d needs a name of letters, digits and _."), i);
      for (int other = 0; other < i; other++)
        if (fb_same_name (entries[other]->name, entries[i]->name))
          return g_strdup_printf (_ ("Two instruments are named %s. Rename one."), entries[i]->name);
      fault = find_fault (entries[i]);
    }
  return fault;
}
