/* `convert` and `merge` as a user calls them. */
#include "engine/session/fb-engine.h"
#include "tests/engine/fb-scratch.h"

#include <math.h>
#include <sys/wait.h>

#define assert_has(text, word) g_assert_nonnull (strstr (text, word))

/* Returns standard output if it is to succeed, else standard error. */
static const char *
expect_with (int status, const char **words)
{
  char *out, *err;
  int wait_status;

  g_assert_true (g_spawn_sync (NULL, (char **) words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                               &wait_status, NULL));
  g_test_queue_free (out);
  g_test_queue_free (err);
  g_test_message ("%s", err);
  g_assert_true (WIFEXITED (wait_status));
  g_assert_cmpint (WEXITSTATUS (wait_status), ==, status);
  return status == 0 ? out : err;
}

#define expect(status, ...)                                                                                  \
  expect_with (status, (const char *[]){ g_getenv ("FLYBALL_CLI"), __VA_ARGS__, NULL })

static const char *
convert (const char *from, const char *name)
{
  const char *to = fb_scratch_path (name);

  expect (0, "convert", from, to);
  return to;
}

static const char *
read_text (const char *path)
{
  char *text;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_test_queue_free (text);
  return text;
}

static void
assert_unchanged (const char *path, GBytes *before)
{
  g_autoptr (GBytes) after = fb_scratch_read (path);

  g_assert_true (g_bytes_equal (before, after));
}

static FbEngine *
open_and_do (const char *path, const char *commands)
{
  FbEngine *engine = fb_engine_new (NULL);
  int line;
  g_autoptr (FbScript) script = fb_script_parse (commands, -1, &line, NULL);

  g_assert_true (fb_engine_open (engine, path, NULL));
  g_assert_true (fb_engine_execute (engine, script, FB_SUBMIT_NONE, &line, NULL));
  g_assert_true (fb_engine_checkpoint (engine, NULL));
  return engine;
}

static void
test_tag_lists (void)
{
  const char *chinese = fb_scratch_write ("gb.csv", "Tag;Value\r\n\xc6\xfb\xb0\xfc;1,5\r\n");
  const char *bad = fb_scratch_write ("bad.csv", "tag,value\nA,x\nB,1\nC,y\n");
  const char *script = fb_scratch_path ("tags.fbs");
  const char *said;

  assert_has (expect (1, "convert", chinese, script), "--encoding");
  expect (0, "convert", chinese, script, "--encoding", "GB18030");
  g_assert_cmpstr (read_text (script), ==, "var 汽包 value=1.5\n");

  said = expect (1, "convert", bad, script);
  assert_has (said, "bad.csv:2: A: ");
  assert_has (said, "bad.csv:4: C: ");
  g_assert_cmpstr (read_text (script), ==, "var 汽包 value=1.5\n");

  g_assert_cmpstr (read_text (convert (convert (convert (script, "out.csv"), "p.flyball"), "again.CSV")), ==,
                   "\xef\xbb\xbftag,desc,unit,type,value,low,high,system,flags\r\n汽包,,,real,1.5,,,,\r\n");
  expect (2, "convert", script, fb_scratch_path ("q.flyball"), "--encoding=GB18030");
}

static void
test_a_list_joins_work_and_never_replaces_it (void)
{
  const char *script = fb_scratch_write ("p.fbs", "var ON type=bool\nvar K\nmodule G Gain in=3 k=K");
  const char *projects[] = { convert (script, "p.flyball"), script };
  const char *list = fb_scratch_write ("gb.csv", "tag,value,desc,remark\nON,,\xc6\xfb\nK,2\nNEW,5\n");
  const char *plain = fb_scratch_write ("plain.csv", "tag\nA\n");
  const char *bad = fb_scratch_write ("bad.csv", "tag,value\nA,x\nB,1\nC,y\n");

  for (guint i = 0; i < G_N_ELEMENTS (projects); i++)
    {
      g_autoptr (GBytes) before = fb_scratch_read (projects[i]);

      assert_has (expect (1, "convert", plain, projects[i]), "flyball-cli merge");
      assert_has (expect (1, "merge", projects[i], list), "--encoding");
      assert_has (expect (1, "merge", projects[i], bad), "bad.csv:4: C: ");
      assert_unchanged (projects[i], before);

      assert_has (expect (0, "merge", projects[i], list, "--encoding", "GB18030"), "1 new, 2 joined");
      assert_has (expect (0, "run", projects[i], "-c", "record G.out NEW", "-c", "advance 100ms"),
                  "\n0,6,5\n");
      assert_has (read_text (convert (projects[i], "out.csv")), "ON,汽,,bool,");
    }
  convert (plain, "tags.fbs");
  convert (plain, "tags.fbs");
}

static void
test_messages_name_the_file (void)
{
  const char *script = fb_scratch_write ("p.fbs", "var A");
  const char *workbook = fb_scratch_write ("tags.xlsx", "PK");

  assert_has (expect (1, "convert", workbook, fb_scratch_path ("out.fbs")), "CSV");
  assert_has (expect (1, "merge", script, workbook), "CSV");
  g_assert_null (strstr (expect (1, "convert", script, fb_scratch_path ("none/out.fbs")), "out.fbs."));
}

static void
test_the_project_goes_on (void)
{
  const char *project = convert (fb_scratch_write ("p.fbs", "module L Lag in=1 tau=2 out=Y"), "p.flyball");
  const char *part = convert (fb_scratch_write ("a.fbs", "var y\nmodule G Gain in=y k=2"), "a.flyball");
  g_autoptr (GBytes) part_bytes = fb_scratch_read (part);
  g_autoptr (FbEngine) engine = open_and_do (project, "set L.k 1\nadvance 2s\nsnapshot WARM\nadvance 1s");
  g_autoptr (GPtrArray) events = NULL;
  const char *rows;

  assert_has (expect (1, "merge", project, part), g_get_user_name ());
  fb_engine_free (g_steal_pointer (&engine));
  assert_has (expect (0, "merge", project, part), "2 new, 1 joined");
  assert_unchanged (part, part_bytes);

  rows = expect (0, "run", project, "-c", "restore WARM", "-c", "record G.out", "-c", "advance 100ms");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strrchr (rows, ',') + 1, NULL), 2 * (1 - exp (-1)), 1e-12);
  engine = fb_engine_new (NULL);
  g_assert_true (fb_engine_open (engine, project, NULL));
  g_assert_cmpint (fb_engine_get_status (engine).time_us, ==, 3000000);
  g_assert_cmpuint (fb_model_find (fb_engine_get_model (engine), "L")->id, ==, 1);
  events = fb_engine_find_events (engine, NULL, FB_SESSION_EVENTS, NULL);
  assert_has (((const FbEvent *) g_ptr_array_index (events, 0))->text, "set L.k");
}

static void
test_clashes_change_nothing (void)
{
  const char *script = fb_scratch_write ("p.fbs", "# Mine\nmodule A Gain in=3 out=FLOW\nvar TRIP type=bool");
  const char *projects[] = { convert (script, "p.flyball"), script };
  const char *good = fb_scratch_write ("good.fbs", "module G Gain in=FLOW k=2");
  const char *bad = fb_scratch_write ("bad.fbs", "module B Gain out=FLOW\nvar TRIP\nmodule A Lag");

  for (guint i = 0; i < G_N_ELEMENTS (projects); i++)
    {
      g_autoptr (GBytes) before = fb_scratch_read (projects[i]);
      const char *said = expect (1, "merge", projects[i], good, bad);

      assert_has (said, "bad.fbs: FLOW: ");
      assert_has (said, "bad.fbs: TRIP: ");
      assert_has (said, "bad.fbs: A: ");
      assert_has (expect (1, "merge", projects[i], good, fb_scratch_write ("typo.fbs", "\nmodule X Gian")),
                  "typo.fbs:2: ");
      expect (1, "merge", projects[i], fb_scratch_path ("none.flyball"));
      expect (2, "merge", projects[i], projects[i]);
      expect (2, "merge", projects[i]);
      assert_unchanged (projects[i], before);

      expect (0, "merge", projects[i], good);
      assert_has (expect (0, "run", projects[i], "-c", "record G.out", "-c", "advance 100ms"), "\n0,6\n");
    }
  g_assert_true (g_str_has_prefix (read_text (script), "# Mine\n"));
}

static guint
count_lines_missing (const char *text, const char *other)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) others = g_strsplit (other, "\n", -1);
  guint count = 0;

  for (char **line = lines; *line != NULL; line++)
    count += !g_strv_contains ((const char *const *) others, *line);
  return count;
}

static void
test_stable_order (void)
{
  const char *source =
      fb_scratch_write ("p.fbs", "sheet S\ncomposite C\nvar C/y port=output\nmodule C/N Noise out=y\n"
                                 "module Z Lag in=I.y sheet=S out=Y\nmodule I C\nvar K\n"
                                 "module A Gain in=Y k=K\ntrend T Y A.out");
  const char *project = convert (source, "p.flyball");
  const char *script = convert (project, "1.fbs"), *first = read_text (script), *changed;

  g_assert_cmpstr (read_text (convert (source, "2.fbs")), ==, first);
  g_assert_cmpstr (read_text (convert (convert (script, "3.flyball"), "3.fbs")), ==, first);

  fb_engine_free (open_and_do (project, "set Z.tau 5\nvar NEW"));
  changed = read_text (convert (project, "4.fbs"));
  g_assert_cmpuint (count_lines_missing (first, changed), ==, 1);
  g_assert_cmpuint (count_lines_missing (changed, first), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/exchange-cli/tag-lists", test_tag_lists);
  g_test_add_func ("/exchange-cli/a-list-joins-work-and-never-replaces-it",
                   test_a_list_joins_work_and_never_replaces_it);
  g_test_add_func ("/exchange-cli/messages-name-the-file", test_messages_name_the_file);
  g_test_add_func ("/exchange-cli/the-project-goes-on", test_the_project_goes_on);
  g_test_add_func ("/exchange-cli/clashes-change-nothing", test_clashes_change_nothing);
  g_test_add_func ("/exchange-cli/stable-order", test_stable_order);
  return g_test_run ();
}
