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

int
fb_setup_choose (FbSetup *setup, int option, const char *name, const char *const *choices)
{
  const char *word = fb_setup_option (setup, option);
  g_autofree char *list = NULL;

  for (int i = 0; choices[i] != NULL; i++)
    if (g_ascii_strcasecmp (word, choices[i]) == 0)
      return i;

  list = g_strjoinv (", ", (GStrv) choices);
  fb_setup_point_at_option (setup, option);
  fb_setup_refuse (setup, N_ ("“%s” cannot be “%s”. Choose one of: %s."), name, word, list);
  return -1;
}

bool
fb_setup_keep_choice (FbSetup *setup, int option, const char *name, const char *const *choices)
{
  int *choice = fb_setup_keep_new (setup, sizeof *choice, g_free);

  *choice = fb_setup_choose (setup, option, name, choices);
  return *choice >= 0;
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

double
fb_longest_time (const FbPortValues *now)
{
  double longest = 0;

  for (int p = 0; p < now->n_ports; p++)
    if (now->ports[p].role == FB_COEFFICIENT && g_strcmp0 (now->ports[p].unit, "s") == 0)
      longest = fmax (longest, now->values[p]);
  return longest;
}
