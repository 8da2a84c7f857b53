/* Pipes in advice, in the list of variables and in uses. */
#include "engine/commands/fb-apply.h"
#include "engine/query/fb-advice.h"
#include "engine/query/fb-listing.h"
#include "engine/query/fb-uses.h"

#define LINE                                                                                                 \
  "module S Boundary p=1\nmodule D Boundary\nmodule A Branch from=S\nmodule B Branch to=D\npipe A B "        \
  "node=N\n"

static FbModel *
build (const char *script)
{
  FbModel *model = fb_model_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (model, script, &error);

  g_assert_no_error (error);
  fb_edit_keep (edit);
  return model;
}

/* It has one piece of advice, which starts with @expected; or none, if that is NULL. */
static void
assert_advice (const char *script, const char *expected)
{
  g_autoptr (FbModel) model = build (script);
  g_autoptr (GArray) advice = fb_model_list_advice (model);
  g_autofree char *text =
      advice->len > 0 ? fb_advice_dup_text (&g_array_index (advice, FbAdvice, 0), model) : NULL;

  if (text != NULL && expected != NULL && strlen (text) > strlen (expected))
    text[strlen (expected)] = '\0';
  g_assert_cmpstr (text, ==, expected);
  g_assert_cmpuint (advice->len, <=, 1);
}

static void
test_advice (void)
{
  assert_advice (LINE, NULL);
  assert_advice (LINE "disconnect B.to", "B.to is a loose end");
  assert_advice (LINE "var F type=fluid\nconnect F B.to", "B.to is a loose end");
  assert_advice (LINE "replace S Node\nreplace D Node", "Nothing sets the pressure in the pipes of A");
  assert_advice (LINE "edit S fluid=air\nedit D fluid=AIR", NULL);
  assert_advice (LINE "edit S fluid=air\nedit D fluid=oil", "S has air and D has oil");
  assert_advice (LINE "edit S fluid=air\nedit D fluid=oil\ngroup G Two A B", "S has air and D has oil");
  assert_advice (LINE "replace B Pipe", "D has no pressure, but B needs");
  assert_advice (LINE "replace B Pipe\nset D.p 0.1", NULL);
  assert_advice (LINE "replace B Pump\nset D.p 0.1", NULL);

  /* The two sides of an exchanger are apart. */
  assert_advice ("module W Boundary p=1 fluid=water\nmodule O Boundary p=1 fluid=oil\n"
                 "module X HeatExchanger from=W to=W from2=O to2=O",
                 NULL);
}

static void
test_variables (void)
{
  g_autoptr (FbModel) model = build (LINE "rename S.joint MAIN");
  g_autoptr (FbCatalog) catalog = fb_catalog_new (model);
  g_autoptr (FbListing) listing = fb_listing_new (catalog, FB_ITEM_VARIABLE, NULL, NULL);
  const GArray *rows = fb_listing_refresh (listing);
  g_autoptr (GString) tags = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, g_array_index (rows, FbRef, i));

      g_string_append_printf (tags, "%s ", tag);
    }
  g_assert_cmpstr (tags->str, ==, "S.q D.q A.q B.q N.p MAIN ");
}

static void
test_uses_follow_pipes (void)
{
  static const char *const way[] = { "A.from", "N.joint", "B.from", "D.joint" };
  g_autoptr (FbModel) model = build (LINE);
  FbUse use = { FB_USE_SUBJECT, { fb_model_find (model, "S")->id } };

  for (guint step = 0; step < G_N_ELEMENTS (way); step++)
    {
      g_autoptr (GArray) next = fb_use_list_next (model, &use);
      g_autofree char *tag = NULL;

      g_assert_cmpuint (next->len, >, 0);
      use = g_array_index (next, FbUse, next->len - 1);
      tag = fb_model_dup_tag (model, use.place);
      g_assert_cmpstr (tag, ==, way[step]);
      g_assert_true (fb_use_is_pipe (model, &use));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pipe-queries/advice", test_advice);
  g_test_add_func ("/pipe-queries/variables", test_variables);
  g_test_add_func ("/pipe-queries/uses-follow-pipes", test_uses_follow_pipes);
  return g_test_run ();
}
