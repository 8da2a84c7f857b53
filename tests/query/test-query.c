#include "engine/commands/fb-apply.h"
#include "engine/query/fb-advice.h"
#include "engine/query/fb-alarm-setup.h"
#include "engine/query/fb-list-edits.h"
#include "engine/query/fb-listing.h"
#include "engine/query/fb-uses.h"
#include "tests/engine/fb-random-edit.h"

#define SENSOR                                                                                               \
  "composite Sensor\n"                                                                                       \
  "var Sensor/u port=input unit=m\n"                                                                         \
  "var Sensor/y port=output\n"                                                                               \
  "module Sensor/G Gain in=u\n"                                                                              \
  "module Sensor/L Lag in=G.out out=y\n"

static void
apply (FbModel *model, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (FbEdit) edit = fb_apply_text (model, text, &error);

  g_assert_no_error (error);
  fb_edit_keep (edit);
}

static FbModel *
model_new (const char *text)
{
  FbModel *model = fb_model_new ();

  apply (model, text);
  return model;
}

static FbRef
subject (const FbModel *model, const char *name)
{
  FbRef found = { fb_model_find (model, name) != NULL ? fb_model_find (model, name)->id : 0 };

  g_assert_true (found.id != 0 || fb_model_resolve (model, name, &found, NULL));
  return found;
}

static void
append_name (GString *names, const FbModel *model, FbRef ref)
{
  g_autofree char *name = fb_model_dup_tag (model, ref);

  g_string_append_printf (names, "%s%s", names->len > 0 ? " " : "", name);
}

static void
assert_found (const FbCatalog *catalog, const char *typed, guint limit, const char *expected)
{
  g_autoptr (FbSearch) search = fb_search_new (typed);
  guint n_found;
  g_autoptr (GArray) hits = fb_catalog_find (catalog, search, limit, &n_found);
  g_autoptr (GString) names = g_string_new (NULL);

  for (const FbHit *hit = (FbHit *) hits->data; hit < (FbHit *) hits->data + hits->len; hit++)
    if (hit->algorithm != NULL)
      g_string_append_printf (names, "<%s>", hit->algorithm->name);
    else
      append_name (names, fb_catalog_get_model (catalog), hit->subject);
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_search (void)
{
  g_autoptr (FbModel) model =
      model_new (SENSOR "var A desc=\"Near lt-101\"\n var XLT-101\n var B-LT-101\n"
                        "var LT-1011\n var LT-101\n"
                        "var 汽包水位 desc=\"给水 调节\"\n var C desc=\"Größe Débit\"\n"
                        "var Уровень\n sheet Feed desc=\"Zone seven\"\n module FT Sensor\n"
                        "var Sensor/tide\n var H1 desc=\"High tide\"\n");
  g_autoptr (FbCatalog) catalog = fb_catalog_new (model);

  assert_found (catalog, "tide", 1, "H1");
  assert_found (catalog, "lt-101", 9, "LT-101 LT-1011 B-LT-101 XLT-101 A");
  assert_found (catalog, "ｌｔ１０１", 2, "LT-101 LT-1011");
  assert_found (catalog, "调节\u3000水位", 9, "汽包水位");
  assert_found (catalog, "debit GRÖSSE", 9, "C");
  assert_found (catalog, "УРОВ", 9, "Уровень");
  assert_found (catalog, "seven zone", 9, "Feed");
  assert_found (catalog, "ft/g", 9, "FT/G FT/G.out");
  assert_found (catalog, "pid", 1, "<PID>");
  assert_found (catalog, "sensor", 1, "Sensor");
  assert_found (catalog, "debit nowhere", 9, "");
}

static char *
dup_rows (FbListing *listing, const FbModel *model)
{
  const GArray *rows = fb_listing_refresh (listing);
  GString *names = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    append_name (names, model, g_array_index (rows, FbRef, i));
  return g_string_free (names, FALSE);
}

static void
assert_listed (const FbModel *model, FbItemKind kind, FbFilter filter, FbProperty sort, gboolean descending,
               const char *expected)
{
  g_autoptr (FbCatalog) catalog = fb_catalog_new (model);
  g_autoptr (FbListing) listing = fb_listing_new (catalog, kind, NULL, NULL);
  g_autofree char *rows = NULL;

  fb_listing_set_filter (listing, &filter);
  fb_listing_set_sort (listing, sort, descending);
  rows = dup_rows (listing, model);
  g_assert_cmpstr (rows, ==, expected);
}

static void
test_listing (void)
{
  g_autoptr (FbModel) model = model_new ("sheet S system=Steam\n var T10 high=5 flags=panel\n"
                                         "var t9 high=30 type=int sheet=S\n var T2\n"
                                         "module B Gain in=A.out out=T2 sheet=S\n module A Gain in=T10\n"
                                         "module N Not in=N.out\n");
  const FbFilter all = { 0 };

  assert_listed (model, FB_ITEM_VARIABLE, all, FB_PROPERTY_NAME, FALSE, "A.out N.out T2 t9 T10");
  assert_listed (model, FB_ITEM_VARIABLE, all, FB_PROPERTY_HIGH, TRUE, "t9 T10 T2 A.out N.out");
  assert_listed (model, FB_ITEM_VARIABLE, (FbFilter){ .system = "steam" }, 0, FALSE, "t9 T2");
  assert_listed (model, FB_ITEM_VARIABLE, (FbFilter){ .system = "Steam", .type = "int" }, 0, FALSE, "t9");
  assert_listed (model, FB_ITEM_VARIABLE, (FbFilter){ .flags = FB_FLAG_PANEL }, 0, FALSE, "T10");
  assert_listed (model, FB_ITEM_MODULE, (FbFilter){ .algorithm = "gain" }, FB_PROPERTY_ORDER, FALSE, "A B");
  assert_listed (model, FB_ITEM_MODULE, all, FB_PROPERTY_LOOP, FALSE, "N B A");
}

/* A listing that follows the edits says what a new one does. */
static void
test_listing_follows_edits (void)
{
  for (guint seed = 0; seed < 4 * FB_N_PROPERTIES; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (FbModel) model = model_new (SENSOR "module FT Sensor\n");
      g_autoptr (FbCatalog) catalog = fb_catalog_new (model);
      FbItemKind kind = seed % 2 == 0 ? FB_ITEM_VARIABLE : FB_ITEM_MODULE;
      g_autoptr (FbListing) listing = fb_listing_new (catalog, kind, NULL, NULL);
      FbFilter filter = { .text = seed % 4 < 2 ? "" : "1" };

      fb_listing_set_filter (listing, &filter);
      fb_listing_set_sort (listing, seed / 4, FALSE);
      for (int i = 0; i < 150; i++)
        {
          g_autofree char *text = fb_random_edit (random, model), *rows = NULL;
          g_autoptr (FbEdit) edit = fb_apply_text (model, text, NULL);

          if (edit == NULL)
            continue;
          fb_edit_keep (edit);
          fb_catalog_update (catalog, fb_edit_get_changes (edit));
          fb_listing_note_changes (listing, fb_edit_get_changes (edit));
          if (i % 3 == 0)
            continue;
          rows = dup_rows (listing, model);
          assert_listed (model, kind, filter, seed / 4, FALSE, rows);
        }
    }
}

/* Opens every step of one @kind. Each is written as its depth, its place and, if it closes a loop, a !. */
static void
assert_trail (const FbModel *model, const char *name, FbUseKind kind, const char *expected)
{
  g_autoptr (FbTrail) trail = fb_trail_new (model, subject (model, name));
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 1; i < fb_trail_refresh (trail)->len; i++)
    {
      const FbTrailStep *step = &g_array_index (fb_trail_refresh (trail), FbTrailStep, i);

      append_name (names, model, step->use.place);
      g_string_append_printf (names, ":%d%s", step->depth, step->closes_loop ? "!" : "");
      fb_trail_set_open (trail, step, step->use.kind == kind);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_trail (void)
{
  g_autoptr (FbModel) model =
      model_new (SENSOR "var SP\n var X\n watch W X\n trend T X\n"
                        "module E Subtract a=SP b=FT.y out=X\n module FT Sensor u=X\n");

  assert_trail (model, "X", FB_USE_SUBJECT, "E.out:1 FT.u:1 T:1 W:1");
  assert_trail (model, "SP", FB_USE_READER, "E.a:1 FT.u:2 FT/G.in:3 FT/L.in:4 E.b:5! T:2 W:2");
  assert_trail (model, "E", FB_USE_WRITER, "FT.y:1 FT/L.out:2 FT/G.out:3 E.out:4! SP:1 FT.u:1 T:1 W:1");
  apply (model,
         "panel Desk\ninstrument M1 RoundMeter panel=Desk value=@SP\nalarm HIGH SP kind=high limit=1\n");
  assert_trail (model, "SP", FB_USE_SUBJECT, "E.a:1 M1:1 HIGH:1");
  assert_trail (model, "Sensor/u", FB_USE_READER, "Sensor/G.in:1 Sensor/L.in:2");
}

static void
assert_advice (const char *text, FbAdviceKind kind, const char *expected)
{
  g_autoptr (FbModel) model = model_new (text);
  g_autoptr (GArray) advice = fb_model_list_advice (model);
  g_autoptr (GString) names = g_string_new (NULL);

  for (const FbAdvice *one = (FbAdvice *) advice->data; one < (FbAdvice *) advice->data + advice->len; one++)
    {
      g_autofree char *said = fb_advice_dup_text (one, model);

      g_assert_true (g_str_has_prefix (said, fb_model_get (model, one->item)->name));
      if (one->kind == kind)
        append_name (names, model, (FbRef){ one->item });
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_advice (void)
{
  assert_advice (
      "var A\n var B\n var C\n alarm HIGH A\n panel Desk\n instrument M RoundMeter panel=Desk value=@B\n",
      FB_ADVICE_UNUSED, "C");
  assert_advice ("var X\n module P PID sp=1 pv=X\n module Q PID sp=1\n module D Gain disabled=true\n",
                 FB_ADVICE_UNWIRED, "Q");
  assert_advice (SENSOR
                 "module Sensor/Idle Gain\n module A Sensor u=1\n module B Sensor u=2\n module C Sensor\n",
                 FB_ADVICE_UNWIRED, "Sensor/Idle C");
  assert_advice (SENSOR "var Sensor/spare\n var Sensor/seen\n module A Sensor\n module B Sensor\n var Alone\n"
                        "var Read\n var Lamp flags=panel\n module G Gain in=Read out=Lost\n"
                        "module H Gain out=Lamp\n watch W A/seen\n",
                 FB_ADVICE_UNUSED, "Sensor/spare Alone Lost");
  assert_advice (SENSOR
                 "var M unit=m\n var MM unit=mm\n var Any\n var Q1 unit=m³/h\n var Q2 unit=\"m^3 / h\"\n"
                 "module A Sensor u=MM\n module B Sensor u=M\n module C Sensor u=Any\n"
                 "module D Subtract a=M b=MM\n module E Subtract a=Q1 b=Q2\n module F Divide a=M b=MM\n"
                 "module G Lag tau=M\n",
                 FB_ADVICE_UNITS, "A D G");
}

static void
apply_built (FbModel *model, char *text)
{
  g_assert_nonnull (text);
  apply (model, text);
  g_free (text);
}

static void
test_edits (void)
{
  g_autoptr (FbModel) model =
      model_new (SENSOR "option order=listed\n var X\n module A Gain\n module FT Sensor\n");
  const FbFilter all = { 0 };
  const char *awkward = "say \"no\" # \\ desc=x\ndelete X";
  FbRef x = subject (model, "X");

  apply_built (model, fb_property_build_edit (model, x, FB_PROPERTY_DESC, awkward, NULL));
  g_assert_cmpstr (fb_model_get (model, x.id)->desc, ==, awkward);
  apply_built (model, fb_property_build_edit (model, subject (model, "A.out"), FB_PROPERTY_NAME, "Y", NULL));
  g_assert_false (fb_property_is_editable (model, subject (model, "Y"), FB_PROPERTY_VALUE));
  g_assert_false (fb_property_is_editable (model, subject (model, "FT/G"), FB_PROPERTY_DESC));

  apply_built (model, fb_build_watch (model, "W", "x", NULL));
  apply_built (model, fb_build_watch (model, "W", "FT/G.out", NULL));
  g_assert_null (fb_build_watch (model, "W", "X", NULL));
  apply_built (model, fb_build_unwatch (model, subject (model, "W").id, x));
  g_assert_cmpint (fb_model_find (model, "W")->n_bindings, ==, 1);
  g_assert_true (fb_ref_equal (fb_model_find (model, "W")->bindings[0].to, subject (model, "FT/G.out")));

  g_assert_null (fb_build_shift (model, subject (model, "A").id, FALSE));
  apply_built (model, fb_build_reorder (model, subject (model, "A").id, subject (model, "FT/G").id, TRUE));
  apply_built (model, fb_build_shift (model, subject (model, "FT/L").id, FALSE));
  assert_listed (model, FB_ITEM_MODULE, all, FB_PROPERTY_ORDER, FALSE, "FT FT/L FT/G A");
}

static void
add_alarm (FbModel *model, const char *tag, double value)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_free (fb_alarm_append_new (text, model, subject (model, tag), value));
  apply (model, text->str);
}

static void
change_kind (FbModel *model, const char *alarm, FbAlarmKind kind)
{
  g_autoptr (GString) text = g_string_new (NULL);

  fb_alarm_append_kind (text, model, fb_model_find (model, alarm), kind);
  apply (model, text->str);
}

static void
assert_alarm (const FbModel *model, const char *name, FbAlarmKind kind, double limit, guint n_problems)
{
  g_auto (GStrv) problems = fb_alarm_list_problems (model, fb_model_find (model, name));
  FbAlarmSpec spec;

  g_assert_true (fb_alarm_read (fb_model_find (model, name), &spec, NULL));
  g_assert_cmpint (spec.kind, ==, kind);
  g_assert_cmpfloat (spec.limit, ==, limit);
  g_assert_cmpuint (g_strv_length (problems), ==, n_problems);
}

static void
test_alarm_setup (void)
{
  g_autoptr (FbModel) model = fb_model_new ();

  apply (model, "var LT low=-1 high=2\nvar SP\nvar TRIP type=bool\nmodule LIC PID sp=SP pv=LT");
  for (int i = 0; i < 3; i++)
    add_alarm (model, "LT", NAN);
  add_alarm (model, "TRIP", 0);
  add_alarm (model, "LIC.out", 40);
  assert_alarm (model, "LT-HI", FB_ALARM_HIGH, 1.4, 0);
  assert_alarm (model, "LT-LO", FB_ALARM_LOW, -0.4, 0);
  assert_alarm (model, "LT-HH", FB_ALARM_HIGH_HIGH, 1.7, 0);
  assert_alarm (model, "TRIP-ALARM", FB_ALARM_DISCRETE, 1, 0);
  assert_alarm (model, "LIC-out-HI", FB_ALARM_HIGH, 64, 0);

  /* What was suggested follows the kind; what was typed stays. */
  change_kind (model, "LT-HH", FB_ALARM_LOW_LOW);
  assert_alarm (model, "LT-LL", FB_ALARM_LOW_LOW, -0.7, 0);
  apply (model, "edit LT-HI limit=1.9\nrename LT-HI LAH");
  change_kind (model, "LAH", FB_ALARM_HIGH_HIGH);
  assert_alarm (model, "LAH", FB_ALARM_HIGH_HIGH, 1.9, 0);

  change_kind (model, "LAH", FB_ALARM_DEVIATION);
  g_assert_cmpstr (fb_item_get_property (fb_model_find (model, "LAH"), "reference"), ==, "@SP");
  change_kind (model, "LIC-out-HI", FB_ALARM_DEVIATION);
  assert_alarm (model, "LIC-out-DEV", FB_ALARM_DEVIATION, 13, 1); /* a tenth of 2 × 64, rounded */
  apply (model, "disconnect LIC.sp\ndelete SP");
  assert_alarm (model, "LAH", FB_ALARM_DEVIATION, 0.3, 1);

  for (FbAlarmKind from = 0; from < FB_N_ALARM_KINDS; from++)
    for (FbAlarmKind to = 0; to < FB_N_ALARM_KINDS; to++)
      {
        change_kind (model, "LAH", from);
        change_kind (model, "LAH", to);
        g_assert_cmpstr (fb_item_get_property (fb_model_find (model, "LAH"), "kind"), ==,
                         fb_alarm_get_kind_words ()[to]);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/query/search", test_search);
  g_test_add_func ("/query/listing", test_listing);
  g_test_add_func ("/query/listing-follows-edits", test_listing_follows_edits);
  g_test_add_func ("/query/trail", test_trail);
  g_test_add_func ("/query/advice", test_advice);
  g_test_add_func ("/query/edits", test_edits);
  g_test_add_func ("/query/alarm-setup", test_alarm_setup);
  return g_test_run ();
}
