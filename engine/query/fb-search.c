#include "engine/query/fb-search.h"

#include <string.h>

/* A key is lines: the name, the name with no punctuation, and the other texts. */
struct FbSearch
{
  GPtrArray *words;
  char *bare; /* all the words, with no punctuation */
};

enum
{
  IN_TEXT = 1,
  STARTS_WORD_OF_TEXT = 2,
  IN_NAME = 4,
  STARTS_WORD_OF_NAME = 6,
  STARTS_NAME = 8,
  IS_NAME = 12,
  LONGEST_NAME = 1023,
};

/* ASCII and ideographs are nearly all of a model's text, and need no trip through the Unicode tables. */
static gboolean
is_plain (const char *at)
{
  return (guchar) *at < 0x80 || ((guchar) *at >= 0xe5 && (guchar) *at <= 0xe9);
}

static void
append_decomposed (GString *key, const char *text, gssize length)
{
  g_autofree char *apart = g_utf8_normalize (text, length, G_NORMALIZE_NFKD);
  g_autofree char *folded = g_utf8_casefold (apart != NULL ? apart : "", -1);

  for (const char *at = folded; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (c < 0x300 || c > 0x36f) /* the accents of Latin, Greek and Cyrillic */
        g_string_append_unichar (key, c);
    }
}

/* Appends @text in the form in which it is searched: without letter case, accents or full-width forms.
 * @text may be NULL. */
static void
append_searchable (GString *key, const char *text)
{
  for (const char *at = text; at != NULL && *at != '\0';)
    {
      const char *start = at;
      gsize from = key->len;

      while (*at != '\0' && is_plain (at))
        at = g_utf8_next_char (at);
      g_string_append_len (key, start, at - start);
      for (char *c = key->str + from; *c != '\0'; c++)
        if (g_ascii_isupper (*c))
          *c += 'a' - 'A';
        else if (g_ascii_isspace (*c))
          *c = ' ';

      for (start = at; !is_plain (at);)
        at = g_utf8_next_char (at);
      if (at > start)
        append_decomposed (key, start, at - start);
    }
}

static gboolean
is_separator (char c)
{
  return g_ascii_ispunct (c) || g_ascii_isspace (c);
}

char *
fb_search_make_key (const char *name, const char *const *texts)
{
  GString *key = g_string_sized_new (100);
  gsize length;

  append_searchable (key, name);
  length = key->len;
  g_string_append_c (key, '\n');
  for (gsize i = 0; i < length; i++)
    if (!is_separator (key->str[i]))
      g_string_append_c (key, key->str[i]);
  g_string_append_c (key, '\n');
  for (; texts != NULL && *texts != NULL; texts++)
    {
      append_searchable (key, *texts);
      g_string_append_c (key, '\n');
    }
  return g_string_free (key, FALSE);
}

char *
fb_make_sort_key (const char *text)
{
  GString *key = g_string_new (NULL);

  append_searchable (key, text);
  for (gsize i = 0; i < key->len; i++)
    if (g_ascii_isdigit (key->str[i]))
      {
        gsize n_digits = strspn (key->str + i, "0123456789");

        g_string_insert_c (key, (gssize) i, (char) ('0' + MIN (n_digits, 16)));
        i += n_digits;
      }
  return g_string_free (key, FALSE);
}

FbSearch *
fb_search_new (const char *typed)
{
  FbSearch *self = g_new (FbSearch, 1);
  g_autofree char *key = fb_search_make_key (typed, NULL);
  g_auto (GStrv) lines = g_strsplit (key, "\n", -1);
  g_auto (GStrv) words = g_strsplit (lines[0], " ", -1);

  self->bare = g_strdup (lines[1]);
  self->words = g_ptr_array_new_with_free_func (g_free);
  for (char **word = words; *word != NULL; word++)
    if (**word != '\0' && !g_ptr_array_find_with_equal_func (self->words, *word, g_str_equal, NULL))
      g_ptr_array_add (self->words, g_strdup (*word));
  return self;
}

void
fb_search_free (FbSearch *self)
{
  g_ptr_array_unref (self->words);
  g_free (self->bare);
  g_free (self);
}

gboolean
fb_search_is_empty (const FbSearch *self)
{
  return self->words->len == 0;
}

gboolean
fb_search_matches (const FbSearch *self, const char *key)
{
  for (guint i = 0; i < self->words->len; i++)
    if (strstr (key, g_ptr_array_index (self->words, i)) == NULL)
      return FALSE;
  return TRUE;
}

static int
score_word (const char *word, const char *key, const char *texts)
{
  int best = 0;

  for (const char *at = key; best < STARTS_WORD_OF_NAME && (at = strstr (at, word)) != NULL; at++)
    {
      if (at == key || (at < texts && at[-1] == '\n'))
        return at[strlen (word)] == '\n' ? IS_NAME : STARTS_NAME;
      if (at < texts)
        best = is_separator (at[-1]) ? STARTS_WORD_OF_NAME : IN_NAME;
      else if (best < STARTS_WORD_OF_TEXT)
        best = is_separator (at[-1]) ? STARTS_WORD_OF_TEXT : IN_TEXT;
      else
        break;
    }
  return best;
}

int
fb_search_score (const FbSearch *self, const char *key)
{
  const char *bare, *texts;
  int total = 1;

  if (!fb_search_matches (self, key))
    return 0;
  bare = strchr (key, '\n') + 1;
  texts = strchr (bare, '\n') + 1;
  for (guint i = 0; i < self->words->len; i++)
    total += score_word (g_ptr_array_index (self->words, i), key, texts);
  if (g_str_has_prefix (bare, self->bare) && bare[strlen (self->bare)] == '\n')
    total += IS_NAME;
  return total * (LONGEST_NAME + 1) + LONGEST_NAME - (int) MIN (bare - key, LONGEST_NAME);
}
