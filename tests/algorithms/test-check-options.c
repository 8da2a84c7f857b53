/* A refused option is located, so that an editor can mark it. */
#include "engine/algorithms/fb-check-options.h"
#include "engine/algorithms/fb-registry.h"
#include "engine/model/fb-shape.h"

/* In @text, the part that must be marked is between « and ». */
static void
expect_mark (const char *name, const char *option, const char *text)
{
  const FbAlgorithm *algorithm = fb_registry_find (name);
  const char *options[FB_MAX_OPTIONS] = { NULL };
  int index = fb_algorithm_find_option (algorithm, option);
  g_autoptr (GString) plain = g_string_new (text);
  g_auto (FbOptionFault) fault = { 0 };

  g_string_replace (plain, "«", "", 1);
  g_string_replace (plain, "»", "", 1);
  options[index] = plain->str;
  g_assert_false (fb_algorithm_check_options (algorithm, options, &fault));
  g_assert_nonnull (fault.message);
  g_assert_cmpint (fault.option, ==, index);
  g_string_insert (plain, fault.end, "»");
  g_string_insert (plain, fault.start, "«");
  g_assert_cmpstr (plain->str, ==, text);
}

static void
test_equations (void)
{
  expect_mark ("Equations", "text", "水位 = 2 # 注释\ny = 水位 + «流量»");
  expect_mark ("Equations", "text", "a = 1;\n  y = «sine»(a)");
  expect_mark ("Equations", "text", "y = 2 * «(»t + 1");
  expect_mark ("Equations", "text", "y = 1\n«der(x)» = 2");
  expect_mark ("Equations", "text", "y = 1; «y + 2»");
  expect_mark ("Equations", "coefs", "a=1 «b=x» c");
  expect_mark ("Equations", "inputs", "u «rank»");
  expect_mark ("Equations", "outputs", "y «z»");
  expect_mark ("Equations", "substeps", "«0»");
}

static void
test_others (void)
{
  expect_mark ("Curve", "points", "0:0 2:1 «1:3»");
  expect_mark ("TransferFunction", "den", "1 «2,5» 1");
  expect_mark ("Expression", "text", "a * «step» + b");
  expect_mark ("Table", "values", "0 1\n«1 2 3»");
  expect_mark ("StateSpace", "a", "0 1; «x» 2");
  expect_mark ("Trig", "function", "«sec»");
}

static void
test_presets_pass (void)
{
  const char *options[FB_MAX_OPTIONS] = { NULL };

  for (int i = 0; i < fb_registry_count (); i++)
    {
      g_auto (FbOptionFault) fault = { 0 };

      g_assert_true (fb_algorithm_check_options (fb_registry_get (i), options, &fault));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/check-options/equations", test_equations);
  g_test_add_func ("/check-options/others", test_others);
  g_test_add_func ("/check-options/presets-pass", test_presets_pass);
  return g_test_run ();
}
