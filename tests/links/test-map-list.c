/* Maps as CSV. */
#include "engine/exchange/fb-map-list.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"
#include "tests/links/test-links.h"

#define TAGS "var SP flags=operator\nvar K value=2\nmodule G Gain in=SP\nlink L mock\n"
#define MAPS "map L SP in 1 safe=-1.5 desc=\"=1+1, \\\"hot\\\"\"\nmap L G.out out 2 number=5\n"
#define HEADINGS "number,tag,way,slot,peer,safe,desc\r\n"
#define LIST HEADINGS "1,SP,in,1,,-1.5,\"'=1+1, \"\"hot\"\"\"\r\n5,G.out,out,2,,,\r\n"

static FbProposal *
propose (const char *script, const char *text, GError **error)
{
  g_autoptr (FbModel) model = fb_model_new_from_text (script, NULL);

  return fb_map_list_propose (text, model, fb_model_find (model, "L")->id, error);
}

static void
assert_import (const char *script, const char *text, const char *expected)
{
  g_autoptr (FbRig) rig = fb_rig_new (script);
  g_autoptr (FbProposal) proposal = propose (script, text, NULL);
  g_autofree char *list = NULL;

  fb_rig_do (rig, "%s", proposal->commands);
  list = fb_map_list_print (fb_rig_get_model (rig), fb_model_find (fb_rig_get_model (rig), "L"));
  g_assert_cmpstr (list, ==, expected);
}

static void
test_round_trip (void)
{
  g_autoptr (FbProposal) again = propose (TAGS MAPS, LIST, NULL);

  assert_import (TAGS, LIST, LIST);
  assert_import (TAGS MAPS, LIST, LIST);
  g_assert_cmpstr (again->commands, ==, "");
}

/* A row with no number keeps that of its tag, and a map that has no row goes. */
static void
test_spreadsheet (void)
{
  assert_import (TAGS MAPS,
                 "Tag list\n;;\n Slot ;WAY;Tag name;Safe;Checked\n7;Out;K;;yes\n\n8;BOTH; SP ;0,25;\n",
                 HEADINGS "1,SP,both,8,,0.25,\r\n6,K,out,7,,,\r\n");
}

static void
test_bad_rows (void)
{
  static const char *const cases[][2] = {
    { "2,SQ,in,2", "SQ" },       { "2,*,out,2", "*" },           { "2,,out,2", "empty" },
    { "2,K,out", "empty" },      { "2,K,up,2", "up" },           { "1,K,out,2", "Line 2" },
    { "2,K,out,1", "overlaps" }, { "2,K,in,2", "station flag" }, { "2,K,out,2,,,a,b", "right" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (HEADINGS "1,SP,in,1\r\n", cases[i][0], NULL);
      g_autoptr (FbProposal) proposal = propose (TAGS MAPS, text, NULL);
      const FbFinding *finding = g_ptr_array_index (proposal->findings, 0);

      g_assert_null (proposal->commands);
      g_assert_cmpint (finding->kind, ==, FB_FINDING_REFUSAL);
      g_assert_cmpuint (finding->place, ==, 3);
      g_assert_nonnull (strstr (finding->text, cases[i][1]));
    }
  g_assert_null (propose (TAGS, "name,slot\nSP,1\n", NULL));
  g_assert_null (propose (TAGS, "tag,slot\nSP,1\n", NULL));
}

/* Good until the test ends. */
static const char *
run_cli (gboolean succeeds, const char *verb, const char *project, const char *file)
{
  const char *words[] = { g_getenv ("FLYBALL_CLI"), "maps", verb, project, "PLC", file, NULL };
  char *out, *err;
  int status;

  g_assert_true (
      g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, NULL));
  g_test_queue_free (out);
  g_test_queue_free (err);
  g_assert_cmpint (g_spawn_check_wait_status (status, NULL), ==, succeeds);
  return succeeds ? out : err;
}

static void
test_command_line (void)
{
  g_autoptr (FbRig) rig = fb_rig_new ("var SP flags=operator\nmodule G Gain in=SP\nlink PLC modbus-server\n");
  const char *project = fb_scratch_path ("plant.flyball"), *saved = fb_scratch_path ("out.csv");
  const char *good = fb_scratch_write ("good.csv", "tag,table,address,as\nSP,holding,0,float32\n");
  const char *bad =
      fb_scratch_write ("bad.csv", "tag,table,address,as\nSP,holding,0,float32\nG.out,holding,1,\n");

  g_assert_true (fb_engine_save_copy (fb_rig_get_engine (rig), project, NULL));
  run_cli (TRUE, "import", project, good);
  g_assert_nonnull (strstr (run_cli (FALSE, "import", project, bad), "bad.csv:3: G.out"));
  g_assert_nonnull (strstr (run_cli (TRUE, "export", project, NULL), "\n1,SP,holding,0,float32"));
  run_cli (FALSE, "export", project, project);
  run_cli (TRUE, "export", project, saved);
  g_assert_nonnull (strstr (run_cli (TRUE, "import", project, saved), "0 new, 0 changed, 1 unchanged"));
}

void
fb_add_map_list_tests (void)
{
  g_test_add_func ("/links/csv/round-trip", test_round_trip);
  g_test_add_func ("/links/csv/spreadsheet", test_spreadsheet);
  g_test_add_func ("/links/csv/bad-rows", test_bad_rows);
  g_test_add_func ("/links/csv/command-line", test_command_line);
}
