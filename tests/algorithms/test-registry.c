/* What must hold for every algorithm, so that a new one is tested as soon as it is listed. */
#include "engine/algorithms/fb-registry.h"
#include "engine/checks/fb-checks.h"

/* Options that give an algorithm more to do than its presets would. */
static const char *
options_for (const FbAlgorithm *algorithm)
{
  if (g_str_equal (algorithm->name, "TransferFunction"))
    return "num=\"2 1 0 3\" den=\"1 2 3 1\"";
  if (g_str_equal (algorithm->name, "Equations"))
    return "inputs=u states=\"p q\" text=\"der(p) = q; der(q) = u*u - p; y = p\"";
  if (g_str_equal (algorithm->name, "StateSpace"))
    return "a=\"0 1; -2 -1\" b=\"0 1; 1 0\" c=\"1 1\" d=\"0 1\"";
  return "";
}

typedef struct
{
  const FbCheck *check;
  const FbAlgorithm *algorithm;
} Case;

static void
test_check (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GError) error = NULL;

  self->check->run (self->algorithm, options_for (self->algorithm), &error);

  /* Only Divide has cause to complain: its divisor starts at 0. */
  if (g_str_equal (self->algorithm->name, "Divide") && g_str_equal (self->check->name, "finite"))
    g_assert_nonnull (error);
  else
    g_assert_no_error (error);
}

/* A user's algorithm may do without. */
static void
test_have_glyphs (void)
{
  for (int i = 0; i < fb_registry_count (); i++)
    g_assert_true (fb_registry_get (i)->glyph != NULL || fb_registry_get (i)->glyph_text != NULL);
}

static void
test_find (void)
{
  for (int i = 0; i < fb_registry_count (); i++)
    {
      g_autofree char *shouted = g_ascii_strup (fb_registry_get (i)->name, -1);

      g_assert_true (fb_registry_find (shouted) == fb_registry_get (i));
    }
  g_assert_null (fb_registry_find ("La"));
  g_assert_null (fb_registry_find ("Lags"));
}

static void
test_groups_are_together (void)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (int i = 0; i < fb_registry_count (); i++)
    if (i == 0 || !g_str_equal (fb_registry_get (i)->group, fb_registry_get (i - 1)->group))
      g_assert_true (g_hash_table_add (seen, (gpointer) fb_registry_get (i)->group));
}

static void
add_for_each (const FbCheck *check)
{
  for (int i = 0; i < fb_registry_count (); i++)
    {
      g_autofree char *path = g_strdup_printf ("/registry/%s/%s", check->name, fb_registry_get (i)->name);

      g_test_add_data_func_full (path, g_memdup2 (&(Case){ check, fb_registry_get (i) }, sizeof (Case)),
                                 test_check, g_free);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/registry/find", test_find);
  g_test_add_func ("/registry/groups-are-together", test_groups_are_together);
  g_test_add_func ("/registry/have-glyphs", test_have_glyphs);
  for (const FbCheck *check = fb_checks; check->name != NULL; check++)
    add_for_each (check);
  return g_test_run ();
}
