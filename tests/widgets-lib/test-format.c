#include "widgets-lib/fb-format.h"

#include <glib/gstdio.h>
#include <locale.h>

static void
assert_reading (double value, FbQuality quality, FbType type, const char *unit, const char *expected)
{
  g_autofree char *text = fb_format_reading ((FbReading){ value, quality }, type, unit);

  g_assert_cmpstr (text, ==, expected);
}

static void
assert_clock (gint64 time_us, int decimals, const char *expected)
{
  g_autofree char *text = fb_format_clock (time_us, decimals);

  g_assert_cmpstr (text, ==, expected);
}

/* An @expected of NULL is a refusal, which must quote what was typed. */
static void
assert_word (const char *typed, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *word = fb_entry_to_word (typed, &error);

  g_assert_cmpstr (word, ==, expected);
  g_assert_true ((error != NULL) == (expected == NULL));
  if (error != NULL)
    g_assert_nonnull (strstr (error->message, typed));
}

static void
assert_entries_read_back (void)
{
  static const double awkward[] = { 0, 1.125, 123.456, 0.1 + 0.2, 1e22, -1e-7, 1500, INFINITY, -INFINITY };

  for (guint i = 0; i < 2000; i++)
    {
      double value = i < G_N_ELEMENTS (awkward)
                         ? awkward[i]
                         : ldexp (g_test_rand_double () - 0.5, g_test_rand_int_range (-80, 80));
      g_autofree char *text = fb_format_entry (value);
      g_autofree char *word = fb_entry_to_word (text, NULL);

      g_assert_nonnull (word);
      g_assert_cmpfloat (g_ascii_strtod (word, NULL), ==, value);
    }
}

static void
test_reading (void)
{
  assert_reading (52.4, FB_QUALITY_GOOD, FB_REAL, "%", "52.40 %");
  assert_reading (-0.00314159, FB_QUALITY_GOOD, FB_REAL, "N-m", "−0.003142 N-m");
  assert_reading (9.9996, FB_QUALITY_GOOD, FB_REAL, NULL, "10.00");
  assert_reading (123456.7, FB_QUALITY_GOOD, FB_REAL, "", "123457");
  assert_reading (2.1e7, FB_QUALITY_GOOD, FB_REAL, NULL, "2.100e7");
  assert_reading (-1.5e-9, FB_QUALITY_GOOD, FB_REAL, NULL, "−1.500e−9");
  assert_reading (-0.0, FB_QUALITY_GOOD, FB_REAL, NULL, "0");
  assert_reading (-INFINITY, FB_QUALITY_GOOD, FB_REAL, NULL, "−∞");
  assert_reading (12345678, FB_QUALITY_GOOD, FB_INT, NULL, "12345678");
  assert_reading (1, FB_QUALITY_GOOD, FB_BOOL, "m", "true");
  assert_reading (2, FB_QUALITY_BAD, FB_REAL, "m", "⚠ 2.000 m");
  assert_reading (2, FB_QUALITY_STALE, FB_REAL, "m", "◷ 2.000 m");
  assert_reading (2, FB_QUALITY_UNKNOWN, FB_REAL, "m", "—");
}

static void
test_clock (void)
{
  assert_clock (761399999, 1, "00:12:41.3");
  assert_clock (59999999, 0, "00:00:59");
  assert_clock (G_GINT64_CONSTANT (360061000002), 6, "100:01:01.000002");
}

static void
test_point_locale (void)
{
  assert_word (" 1.5 ", "1.5");
  assert_word ("1.500", "1.500");
  assert_word ("−2e−3", "-2e-3");
  assert_word ("2 min", "2min");
  assert_word ("−∞", "-inf");
  assert_word ("LT-101", "LT-101");
  assert_word ("汽包水位.out", "汽包水位.out");
  assert_word ("1,5", NULL);
  assert_word ("1,500.5", NULL);
  assert_word ("FT-101/G.out", "FT-101/G.out");
  assert_word ("－５０。５", "-50.5");
  assert_word ("100 µs", "100us");
  assert_word ("ＦＴ１", "ＦＴ１");
  assert_word ("1 500", NULL);
  assert_word ("1\ndelete A", NULL);
  assert_word ("1 k=2", NULL);
  assert_word ("", NULL);
  assert_entries_read_back ();
}

static void
remove_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      remove_folder (child);
    }
  g_assert_no_errno (g_remove (path));
}

static void
enter_comma_locale (void)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_dir_make_tmp ("flyball-locale-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, "de_DE.UTF-8", NULL);
  const char *command[] = { "localedef", "-i", "de_DE", "-f", "UTF-8", path, NULL };
  int status = 0;

  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);

  g_setenv ("LOCPATH", folder, TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "de_DE.UTF-8"));
  g_unsetenv ("LOCPATH");
  remove_folder (folder);
}

static void
test_comma_locale (void)
{
  enter_comma_locale ();

  assert_reading (-52.4, FB_QUALITY_GOOD, FB_REAL, "%", "−52,40 %");
  assert_clock (1500000, 1, "00:00:01,5");
  assert_word ("1,5", "1.5");
  assert_word ("1,500", "1.500");
  assert_word ("-1,5e3", "-1.5e3");
  assert_word ("1,5min", "1.5min");
  assert_word ("1.5", "1.5");
  assert_word ("0.125", "0.125");
  assert_word ("LIC.out", "LIC.out");
  assert_word ("1.500", NULL);
  assert_word ("1.500,5", NULL);
  assert_word ("1.500.000", NULL);
  assert_word ("1,5,0", NULL);
  assert_word ("A,B", NULL);
  assert_entries_read_back ();

  setlocale (LC_NUMERIC, "C");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/format/reading", test_reading);
  g_test_add_func ("/format/clock", test_clock);
  g_test_add_func ("/format/point-locale", test_point_locale);
  g_test_add_func ("/format/comma-locale", test_comma_locale);

  return g_test_run ();
}
