/* The SDK's small helpers, which spare algorithms a dependency on GLib. */
#include "engine/sdk/fb-words.h"

void *
fb_resize (void *block, size_t n, size_t size)
{
  return g_realloc_n (block, MAX (n, 1), size);
}

void *
fb_setup_keep_new (FbSetup *setup, size_t size, void (*free_config) (void *))
{
  void *config = g_malloc0 (size);

  fb_setup_keep (setup, config, free_config);
  return config;
}

FbWords
fb_words_split (const char *text)
{
  FbWords words = { .at = g_strsplit_set (text, " \t\r\n", -1) };

  for (char **word = words.at; *word != NULL; word++)
    {
      if (**word == '\0')
        g_free (*word);
      else
        words.at[words.n++] = *word;
    }
  words.at[words.n] = NULL;
  return words;
}

void
fb_words_clear (FbWords *words)
{
  g_clear_pointer (&words->at, g_strfreev);
  words->n = 0;
}

char *
fb_name_fold (const char *word)
{
  return fb_is_name (word) ? fb_fold (word) : NULL;
}

const char *
fb_name_nearest (const char *word, const char *const *names, int n_names)
{
  FbNearest nearest = { .word = word };

  for (int i = 0; i < n_names; i++)
    fb_nearest_offer (&nearest, names[i]);
  return nearest.best;
}
