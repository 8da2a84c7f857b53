#include "engine/links/fb-link-kind.h"

#include "engine/commands/fb-read.h"
#include "engine/model/fb-link-keys.h"
#include "engine/model/fb-rules.h"
#include "engine/sdk/fb-words.h"

#include <glib/gi18n-lib.h>

const char fb_link_timeout_title[] = N_ ("Timeout");
const char fb_link_timeout_help[] =
    N_ ("How long a peer may be silent before its values turn stale; 0 for ever");
const char fb_map_safe_title[] = N_ ("Safe Value");
const char fb_map_safe_help[] = N_ ("What the tag takes when its peer falls silent; with none, it holds");

const FbLinkKind *
fb_link_kind_find (const char *name)
{
  for (const FbLinkKind *const *kind = fb_link_kinds_list (); name != NULL && *kind != NULL; kind++)
    if (g_ascii_strcasecmp ((*kind)->name, name) == 0)
      return *kind;
  return NULL;
}

const FbLinkKind *
fb_link_kind_of (const FbItem *link)
{
  return fb_link_kind_find (fb_item_get_property (link, FB_LINK_KIND_KEY));
}

const FbLinkKey *
fb_link_key_find (const FbLinkKey *keys, const char *name)
{
  for (; keys != NULL && keys->name != NULL; keys++)
    if (g_ascii_strcasecmp (keys->name, name) == 0)
      return keys;
  return NULL;
}

static gboolean
check_range (const FbLinkKey *self, const char *word, double number, GError **error)
{
  char least[FB_NUMBER_SIZE], most[FB_NUMBER_SIZE];

  if (self->least == self->most || (number >= self->least && number <= self->most))
    return TRUE;
  fb_format_number (least, self->least);
  fb_format_number (most, self->most);
  if (self->type == FB_LINK_KEY_DURATION)
    {
      fb_format_duration (least, llround (self->least * 1e6));
      fb_format_duration (most, llround (self->most * 1e6));
    }
  return fb_refuse (error, _ ("“%s” cannot be %s. Give from %s to %s."), self->name, word, least, most);
}

gboolean
fb_link_key_read (const FbLinkKey *self, const char *word, double *number, GError **error)
{
  gint64 whole;

  *number = NAN;
  switch (self->type)
    {
    case FB_LINK_KEY_INTEGER:
      if (!fb_read_integer (self->name, word, (gint64) self->least, (gint64) self->most, &whole, error))
        return FALSE;
      *number = (double) whole;
      return TRUE;
    case FB_LINK_KEY_NUMBER:
      return fb_read_number (self->name, word, FALSE, number, error) &&
             fb_check_value (FB_REAL, self->name, *number, error) && check_range (self, word, *number, error);
    case FB_LINK_KEY_DURATION:
      if (!fb_read_duration (self->name, word, 0, &whole, error))
        return FALSE;
      *number = (double) whole / 1e6;
      return check_range (self, word, *number, error);
    case FB_LINK_KEY_CHOICE:
      *number = fb_read_choice (self->name, word, self->choices, error);
      return *number >= 0;
    case FB_LINK_KEY_TEXT:
      break;
    }
  return TRUE;
}

char *
fb_link_key_dup_stated (const FbLinkKey *keys, const FbLinkKey *key, const FbItem *item)
{
  g_auto (GStrv) words = key->is_word ? fb_map_dup_words (item) : NULL;

  if (words == NULL)
    return g_strdup (fb_item_get_property (item, key->name));
  return key - keys < g_strv_length (words) ? g_strdup (words[key - keys]) : NULL;
}
