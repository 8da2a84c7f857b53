#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbExpression, fb_expression_free)

/* The names that @text reads are 2, 3 and 5, in order of first use. */
static double
evaluate (const char *text)
{
  static const double values[] = { 2, 3, 5 };
  g_autofree char *problem = NULL;
  g_autoptr (FbExpression) expression = fb_expression_new (text, &problem);

  g_assert_cmpstr (problem, ==, NULL);
  g_assert_cmpint (fb_expression_n_names (expression), <=, FB_COUNT (values));
  for (int i = 0; i < fb_expression_n_names (expression); i++)
    fb_expression_bind (expression, i, i);
  return fb_expression_evaluate (expression, values);
}

static void
assert_value (const char *text, double expected)
{
  g_test_message ("%s", text);
  g_assert_cmpfloat_with_epsilon (evaluate (text), expected, 1e-15 * fabs (expected) + 1e-300);
}

static void
assert_problem (const char *text, const char *word)
{
  g_autofree char *problem = NULL;
  g_autoptr (FbExpression) expression = fb_expression_new (text, &problem);

  g_test_message ("%s", problem);
  g_assert_null (expression);
  g_assert_nonnull (strstr (problem, word));
}

/* Expressions that differ only in names and numbers reuse what was compiled, but never share it. */
static void
test_twins (void)
{
  static const double values[] = { 10 };

  for (int round = 0; round < 2; round++)
    {
      g_autofree char *problem = NULL;
      g_autoptr (FbExpression) first = fb_expression_new (round == 0 ? "2*a" : "4*a", &problem);
      g_autoptr (FbExpression) second = fb_expression_new ("3*b", &problem);

      fb_expression_bind (first, 0, 0);
      fb_expression_bind (second, 0, 0);
      g_assert_cmpfloat (fb_expression_evaluate (first, values), ==, round == 0 ? 20 : 40);
      g_assert_cmpfloat (fb_expression_evaluate (second, values), ==, 30);
    }
}

static void
test_precedence (void)
{
  assert_value ("-2^2", -4);
  assert_value ("-a^2", -4);
  assert_value ("-abs(a)^2", -4);
  assert_value ("2^3^2", 512);
  assert_value ("2^-1*3", 1.5);
  assert_value ("8/-2*2", -8);
  assert_value ("8/2/2 - 1 - 1", 0);
  assert_value ("1 - - -2 + +3", 2);
  assert_value ("1 + 2*3 > 6", 1);
  assert_value ("1 || 0 && 0", 1);
  assert_value ("2 < 1 || 3 >= 3 && 1 != 2", 1);
  assert_value ("0 || 1 ? 2 : 0 ? 3 : 4", 2);
  assert_value ("1 ? 0 ? 5 : -6 : 7", -6);
}

static void
test_truth (void)
{
  assert_value ("0.5 && 0.25", 1);
  assert_value ("0.5 || 0", 1);
  assert_value ("not(0.5) + 2*NOT(false) + 4*True", 6);
}

static void
test_functions (void)
{
  assert_value ("PI", G_PI);
  assert_value ("ln(exp(2)) + log10(1000)", 5);
  assert_value ("min(4, a, 7) + max(-1, -2) + Sqrt (16)", 5);
  assert_value ("atan2(1, -1)", 3 * G_PI / 4);
  assert_value ("sin(pi/6) + cos(pi/3) + tan(pi/4)", 2);
  assert_value ("asin(1) + acos(0) + atan(1)", 1.25 * G_PI);
  assert_value ("cosh(1) - sinh(1) + tanh(0)", 1 / G_E);
  assert_value ("floor(-1.5) + 10*ceil(1.5) + 100*sign(-3)", -82);
  g_assert_true (isnan (evaluate ("sqrt(-1)")));
  g_assert_true (isinf (evaluate ("1/0")));
}

static void
test_numbers (void)
{
  assert_value (".5 + 2. + 1e-1 + 1E+1", 12.6);

  /* As typed, and not as a + (1e20 - 1e20). */
  assert_value ("(a + 1e20) - 1e20", 0);
}

static void
test_names (void)
{
  g_autofree char *problem = NULL;
  g_autoptr (FbExpression) expression = fb_expression_new ("'LT-101' > Pump.out - PUMP.OUT", &problem);

  g_assert_cmpint (fb_expression_n_names (expression), ==, 2);
  g_assert_cmpstr (fb_expression_name (expression, 0), ==, "LT-101");
  g_assert_cmpstr (fb_expression_name (expression, 1), ==, "Pump.out");

  assert_value ("水位*Ω + ω", 9);
  assert_value ("'10LAB10' - min", -1);
  assert_value ("v1 - v0*c0", -13);
}

static void
test_problems (void)
{
  static const char *const cases[][2] = {
    { "", "missing" },      { "1 +", "missing" }, { "1,5", "decimal point" }, { "(1,5)", "decimal point" },
    { "a = 1", "==" },      { "a b", "“b”" },     { "2x", "“2x”" },           { "1e999", "“1e999”" },
    { "a ** 2", "“*”" },    { "!a", "not(" },     { "a & b", "“&”" },         { "sqr(2)", "“sqrt”" },
    { "sin(1, 2)", "sin" }, { "min()", "“)”" },   { "(1", "never closed" },   { "1)", "“)”" },
    { "1 ? 2", "“?”" },     { "1 : 2", "“:”" },   { "(1 ? 2) : 3", "“?”" },   { "'a", "quotes" },
    { "\"a\"", "\"" },      { "2 × 3", "“×”" },   { "a\xff", "UTF-8" },
  };
  g_autoptr (GString) endless = g_string_new ("1");

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_problem (cases[i][0], cases[i][1]);

  for (int i = 0; i < 10000; i++)
    g_string_append (endless, "+a");
  assert_problem (endless->str, "too long");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/expression/precedence", test_precedence);
  g_test_add_func ("/expression/truth", test_truth);
  g_test_add_func ("/expression/functions", test_functions);
  g_test_add_func ("/expression/numbers", test_numbers);
  g_test_add_func ("/expression/names", test_names);
  g_test_add_func ("/expression/problems", test_problems);
  g_test_add_func ("/expression/twins", test_twins);
  return g_test_run ();
}
