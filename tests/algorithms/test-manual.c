/* flyball-cli algorithms, and the manual that it writes. */
#include "engine/algorithms/fb-registry.h"

#include <gio/gio.h>

/* Returns: (transfer full): standard output if @status is 0, else standard error. */
static char *
ask (const char *first, const char *second, int status)
{
  const char *argv[] = { g_getenv ("FLYBALL_CLI"), "algorithms", first, second, NULL };
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (argv, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;

  g_assert_true (g_subprocess_communicate_utf8 (process, NULL, NULL, &out, &err, NULL));
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
  g_assert_cmpstr (status == 0 ? err : out, ==, "");
  return g_strdup (status == 0 ? out : err);
}

static void
test_list (void)
{
  g_autofree char *text = ask (NULL, NULL, 0);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

  g_assert_cmpint (g_strv_length (lines), ==, fb_registry_count ());
  for (int i = 0; lines[i] != NULL; i++)
    {
      g_autofree char *name = g_strconcat (fb_registry_get (i)->name, " ", NULL);

      g_assert_true (g_str_has_prefix (lines[i], name));
      g_assert_nonnull (strstr (lines[i], fb_registry_get (i)->group));
      g_assert_true (g_str_has_suffix (lines[i], fb_registry_get (i)->summary));
    }
}

static void
test_help (void)
{
  g_autofree char *help = ask ("lag", NULL, 0);
  g_autofree char *typo = ask ("Integrater", NULL, 1);
  g_autofree char *both = ask ("Lag", "--manual", 2);

  g_assert_nonnull (strstr (help, fb_registry_find ("Lag")->equation));
  g_assert_true (g_regex_match_simple ("\ntau=1 +coefficient +Time constant \\[s\\]", help, 0, 0));
  g_assert_nonnull (strstr (typo, "“Integrator”"));
  g_assert_nonnull (strstr (both, "Name one algorithm"));
}

static void
test_is_fresh (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "docs", "algorithms.md", NULL);
  g_autofree char *manual = ask ("--manual", NULL, 0);
  g_autofree char *stored = NULL;

  g_assert_true (g_file_get_contents (path, &stored, NULL, NULL));
  if (!g_str_equal (manual, stored))
    g_test_fail_printf ("docs/algorithms.md is stale. Renew it with: "
                        "LC_ALL=C build/app/flyball-cli algorithms --manual > docs/algorithms.md");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/manual/list", test_list);
  g_test_add_func ("/manual/help", test_help);
  g_test_add_func ("/manual/is-fresh", test_is_fresh);
  return g_test_run ();
}
