/* For libFuzzer, as `./dev fuzz` runs it:
 *
 *   fuzzer --list
 *   fuzzer --target=NAME --seeds=FOLDER --seconds=N [libFuzzer's flags and folders]
 *
 * It writes the seeds into their folder, and stops after so much processor time. */
#include "tests/fuzz/fb-fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <time.h>

#define SEPARATORS " =,;\"\n\t()"

/* NOLINTBEGIN: the names are libFuzzer's and LeakSanitizer's. */
int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);
size_t LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate (guint8 *data, size_t size, size_t most);
void __lsan_do_leak_check (void);
/* NOLINTEND */

static const FbFuzzTarget *target;
static GPtrArray *lines, *words;
static GRand *dice;
static double most_seconds = INFINITY;

static guint
roll (gsize n)
{
  return (guint) g_rand_int_range (dice, 0, (int) MAX (n, 1));
}

/* ---- Text: most changes of bytes would only be refused, so it also changes whole words and lines ---- */

/* Returns the start of a word or a line, and its @length. */
static gsize
pick (const char *text, const char *separators, gsize *length)
{
  gsize start = roll (strlen (text) + 1);

  while (start > 0 && strchr (separators, text[start - 1]) == NULL)
    start--;
  *length = strcspn (text + start, separators);
  return start;
}

static char *
make_word (const char *text)
{
  gsize start, length;
  guint way = roll (target->is_patched ? 5 : 8);

  if (way < 4)
    return g_strdup (words->pdata[roll (words->len)]);
  if (way == 4)
    return g_strdup_printf ("%u", roll (50));
  if (way == 5)
    text = lines->pdata[roll (lines->len)];
  start = pick (text, SEPARATORS FB_FUZZ_BLANK, &length);
  return g_strndup (text + start, length);
}

static void
change_word (GString *text, gsize start, gsize length)
{
  g_autofree char *word = make_word (text->str);

  g_string_insert (g_string_erase (text, (gssize) start, (gssize) length), (gssize) start, word);
}

static void
add_line (GString *text, const char *line)
{
  gsize length, start = pick (text->str, "\n", &length);
  g_autofree char *whole = g_strconcat (text->len > 0 ? "\n" : "", line, NULL);

  g_string_insert (text, (gssize) (start + length), whole);
  for (const char *blank; (blank = strstr (text->str, FB_FUZZ_BLANK));)
    change_word (text, (gsize) (blank - text->str), 1);
}

static void
change_text (GString *text)
{
  guint way = text->len > 0 ? roll (8) : 0;
  gsize length, start = pick (text->str, way < 5 ? "\n" : SEPARATORS, &length);
  g_autofree char *line = g_strndup (text->str + start, length);

  if (way < 3)
    add_line (text, lines->pdata[roll (lines->len)]);
  else if (way < 5)
    {
      g_string_erase (text, (gssize) start, (gssize) MIN (length + 1, text->len - start));
      if (way == 4)
        add_line (text, line);
    }
  else
    change_word (text, start, length);
}

/* ---- Bytes: a number in place of one that is aligned ---- */

static void
change_number (guint8 *data, size_t size)
{
  const char *word = words->pdata[roll (words->len)];
  gint64 whole = g_ascii_strtoll (word, NULL, 0);
  double real = g_ascii_strtod (word, NULL);
  gsize width = roll (3) == 0 ? 4 : 8;

  if (size >= width)
    memcpy (data + roll (size / width) * width, width == 8 && roll (2) == 0 ? (void *) &real : &whole, width);
}

size_t
LLVMFuzzerCustomMutator (guint8 *data, size_t size, size_t most, unsigned seed)
{
  g_autoptr (GString) text = NULL;

  g_rand_set_seed (dice, seed);
  if (!target->is_patched && roll (lines->len > 0 ? 4 : 2) == 0)
    return LLVMFuzzerMutate (data, size, most);
  if (lines->len == 0)
    {
      change_number (data, size);
      return size;
    }
  text = g_string_new_len ((const char *) data, (gssize) size);

  /* One patch that is refused hides all that are added to it. */
  g_string_truncate (text, target->is_patched && roll (4) > 0 ? 0 : strlen (text->str));
  change_text (text);
  memcpy (data, text->str, MIN (text->len, most));
  return MIN (text->len, most);
}

/* ---- Running ---- */

static void
read_dictionary (void)
{
  g_autofree char *text = fb_fuzz_read_source ("tests/fuzz/words.dict");
  g_auto (GStrv) entries = g_strsplit (text, "\n", -1);

  words = g_ptr_array_new ();
  for (char **entry = entries; *entry != NULL; entry++)
    if (**entry == '"')
      {
        g_autoptr (GString) word = g_string_new_len (*entry + 1, (gssize) strlen (*entry) - 2);

        g_string_replace (word, "\\x", "%", 0);
        g_ptr_array_add (words, g_uri_unescape_string (word->str, NULL));
      }
}

static const char *
find_flag (char **argv, const char *prefix)
{
  for (; *argv != NULL; argv++)
    if (g_str_has_prefix (*argv, prefix))
      return *argv + strlen (prefix);
  return NULL;
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_autoptr (GPtrArray) seeds = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  const char *folder = find_flag (*argv, "--seeds="), *seconds = find_flag (*argv, "--seconds=");

  for (const FbFuzzTarget *const *each = fb_fuzz_targets; *each != NULL; each++)
    if (g_strcmp0 ((*each)->name, find_flag (*argv, "--target=")) == 0)
      target = *each;
  for (const FbFuzzTarget *const *each = fb_fuzz_targets; target == NULL && *each != NULL; each++)
    puts ((*each)->name);
  if (target == NULL)
    exit (find_flag (*argv, "--list") != NULL ? 0 : 2);

  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  most_seconds = seconds != NULL ? g_ascii_strtod (seconds, NULL) : INFINITY;
  dice = g_rand_new ();
  lines = g_ptr_array_new ();
  read_dictionary ();
  target->sow (seeds, lines);
  for (guint i = 0; folder != NULL && i < seeds->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/seed-%u", folder, i);

      fb_fuzz_write (path, g_bytes_get_data (seeds->pdata[i], NULL), g_bytes_get_size (seeds->pdata[i]));
    }
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  fb_fuzz_run (target, data, size);

  /* A search for leaks after each input would take most of the time. */
  if ((double) clock () / CLOCKS_PER_SEC > most_seconds)
    {
      most_seconds = INFINITY;
      __lsan_do_leak_check ();
      (void) raise (SIGUSR1);
    }
  return 0;
}
