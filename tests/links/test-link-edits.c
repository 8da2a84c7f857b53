/* `link` and `map` as edits of the model. */
#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-merge.h"
#include "engine/links/fb-link-spec.h"
#include "engine/query/fb-uses.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/links/fb-link-rig.h"
#include "tests/links/test-links.h"

#define PLANT                                                                                                \
  "var SP flags=operator\nvar K value=2\nmodule G Gain in=SP\nmodule H Gain in=SP out=Y\n"                   \
  "link L mock timeout=1s desc=\"A panel\"\nmap L SP in 1 safe=0 desc=\"Set point\"\nmap L G.out out 2\n"

/* Good until the test ends. */
static const char *
list_maps (const FbModel *model, const char *link)
{
  g_autoptr (FbLinkSpec) spec = fb_link_spec_new (model, fb_model_find (model, link), NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < spec->n_entries; i++)
    g_string_append_printf (text, "%s%u=%s", i > 0 ? " " : "", spec->entries[i].number, spec->entries[i].tag);
  g_test_queue_free (text->str);
  return g_string_free (text, FALSE);
}

static void
test_refusals (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  static const char *const cases[][2] = {
    { "link M mokc", "“mock”" },
    { "link M mock timeuot=1s", "“timeout”" },
    { "link M mock peers=3", "peers" },
    { "edit L kind=\"\"", "kind" },
    { "map M SP in 3", "no link" },
    { "map SP SP in 3", "no link" },
    { "map L SQ in 3", "SQ" },
    { "map L SP in", "WAY SLOT" },
    { "map L SP in 3 4", "WAY SLOT" },
    { "map L SP sideways 3", "sideways" },
    { "map L SP in 3 slot=4", "slot" },
    { "map L SP in 2", "overlaps" },
    { "edit L-map1 at=\"in 2\"", "overlaps" },
    { "edit L-map1 tag=\"\"", "tag" },
    { "edit L-map1 link=\"\"", "link=" },
    { "edit L-map1 tag=K", "station flag" },
    { "map L SP in 3 number=2", "number 2" },
    { "map L SP in 3 number=0", "number" },
    { "map L K in 3", "station flag" },
    { "map L G.out in 3", "station flag" },
    { "map L SP out 3 safe=1", "safe" },
    { "map L SP in 3 safe=nan", "safe" },
    { "var B type=bool flags=panel\nmap L B in 3 safe=2", "bool" },
    { "map L X* out 0", "matches" },
    { "map L * out 0 number=9", "pattern" },
    { "drop 6", "gone" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    fb_rig_assert_refused (rig, cases[i][0], cases[i][1]);
}

static void
test_blame (void)
{
  g_autoptr (FbLinkRig) rig = fb_link_rig_new (PLANT);

  fb_link_rig_assert_refused (rig, "map L K out 3\nmap L Y out 3\nmap L SP out 4", "Line 2");
}

static void
test_editing (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (GArray) uses =
      fb_use_list_next (model, &(FbUse){ FB_USE_SUBJECT, { fb_model_find (model, "SP")->id } });

  g_assert_cmpuint (g_array_index (uses, FbUse, uses->len - 1).place.id, ==,
                    fb_model_find (model, "L-map1")->id);
  fb_rig_do (rig, "rename SP Wanted\nrename G Amp\nrename L PLC");
  g_assert_cmpstr (list_maps (model, "PLC"), ==, "1=Wanted 2=Amp.out");
  fb_rig_do (rig, "delete L-map1\nmap PLC K out 3");
  g_assert_cmpstr (list_maps (model, "PLC"), ==, "2=Amp.out 3=K");

  /* A pattern takes outputs and station variables, and none twice. */
  fb_rig_do (rig, "map PLC * out 0");
  g_assert_cmpstr (list_maps (model, "PLC"), ==, "2=Amp.out 3=K 4=Wanted 5=Y");
  fb_rig_do (rig, "link M mock\nmap M a?p.* out 0");
  g_assert_cmpstr (list_maps (model, "M"), ==, "1=Amp.out");

  fb_rig_do (rig, "delete PLC");
  g_assert_null (fb_model_find (model, "L-map2"));
  fb_rig_do (rig, "undo\nundo\nundo\nundo\nundo");
  g_assert_cmpstr (list_maps (model, "L"), ==, "1=SP 2=G.out");
}

/* Also with a map whose tag is gone, and one whose tag has lost its flag. */
static void
test_keeping (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT), from_text = NULL, from_file = fb_rig_new ("");
  g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_path ("kept.flyball"));
  g_autofree char *text = NULL, *again = NULL, *stored = NULL;

  fb_rig_do (rig, "delete G\nedit SP flags=\"\"");
  text = fb_print_model (fb_rig_get_model (rig));
  g_assert_nonnull (strstr (text, "\nmap L SP in 1 safe=0 desc=\"Set point\" number=1 name=L-map1 id=7\n"));
  from_text = fb_rig_new (text);
  again = fb_print_model (fb_rig_get_model (from_text));
  g_assert_cmpstr (again, ==, text);

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), g_file_peek_path (file), NULL));
  g_assert_true (fb_engine_run_file (fb_rig_get_engine (from_file), file, "kept", NULL));
  stored = fb_print_model (fb_rig_get_model (from_file));
  g_assert_cmpstr (stored, ==, text);
}

static void
test_merging (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PLANT);
  g_autoptr (FbModel) copy = fb_model_new_from_text (PLANT, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (
      fb_scratch_write ("part.fbs", "var Z flags=panel\nlink L mock\nmap L Z in 1\nmap L Y out 2\n"));
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);
  g_autoptr (GArray) choices = fb_choices_new ();
  g_autoptr (FbProposal) clash = NULL, renamed = NULL, taken = NULL;

  g_ptr_array_add (parts, fb_merge_part_load (file, NULL));
  clash = fb_merge_propose (copy, "plant", parts, NULL);
  g_assert_cmpuint (clash->counts[FB_FINDING_REFUSAL], ==, 1);

  g_array_append_vals (
      choices,
      &(FbChoice){
          .place = 1, .name = g_strdup ("L"), .remedy = FB_REMEDY_RENAME, .new_name = g_strdup ("M") },
      1);
  renamed = fb_merge_propose (copy, "plant", parts, choices);
  fb_rig_do (rig, "%s", renamed->commands);
  g_assert_cmpstr (list_maps (fb_rig_get_model (rig), "L"), ==, "1=SP 2=G.out");
  g_assert_cmpstr (list_maps (fb_rig_get_model (rig), "M"), ==, "1=Z 2=Y");

  g_array_index (choices, FbChoice, 0).remedy = FB_REMEDY_TAKE;
  taken = fb_merge_propose (copy, "plant", parts, choices);
  g_clear_pointer (&rig, fb_rig_free);
  rig = fb_rig_new (PLANT);
  fb_rig_do (rig, "%s", taken->commands);
  g_assert_cmpstr (list_maps (fb_rig_get_model (rig), "L"), ==, "1=Z 2=Y");
}

void
fb_add_link_edit_tests (void)
{
  g_test_add_func ("/links/edits/refusals", test_refusals);
  g_test_add_func ("/links/edits/blame", test_blame);
  g_test_add_func ("/links/edits/editing", test_editing);
  g_test_add_func ("/links/edits/keeping", test_keeping);
  g_test_add_func ("/links/edits/merging", test_merging);
}
