#include "engine/commands/fb-print.h"
#include "engine/exchange/fb-merge.h"
#include "engine/model/fb-properties.h"
#include "engine/model/fb-tree.h"
#include "tests/engine/fb-random-edit.h"
#include "tests/engine/fb-rig.h"
#include "tests/engine/fb-scratch.h"

#define PARTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

#define SENSOR(GAIN)                                                                                         \
  "composite Sensor\nvar Sensor/u port=input\nvar Sensor/y port=output\n"                                    \
  "module Sensor/G Gain in=u k=" GAIN " out=y\n"

/* The parts are a.fbs, b.fbs and so on. */
static FbProposal *
propose (FbRig *rig, const char *const *scripts, const GArray *choices)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);
  g_autofree char *text = fb_print_model (fb_rig_get_model (rig));
  g_autoptr (FbModel) copy = fb_model_new_from_text (text, NULL);

  for (int i = 0; scripts[i] != NULL; i++)
    {
      g_autofree char *name = g_strdup_printf ("%c.fbs", 'a' + i);
      g_autoptr (GFile) file = g_file_new_for_path (fb_scratch_write (name, scripts[i]));
      g_autoptr (GError) error = NULL;

      g_ptr_array_add (parts, fb_merge_part_load (file, &error));
      g_assert_no_error (error);
    }
  return fb_merge_propose (copy, "plant", parts, choices);
}

/* The names of the findings of @kind, with spaces between. */
static void
assert_findings (const FbProposal *proposal, FbFindingKind kind, const char *expected)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < proposal->findings->len; i++)
    {
      const FbFinding *finding = g_ptr_array_index (proposal->findings, i);

      if (finding->kind != kind)
        continue;
      g_test_message ("%s", finding->text);
      g_string_append_printf (names, "%s%s", names->len > 0 ? " " : "", finding->name);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

/* It also checks that one undo takes it back. */
static void
merge (FbRig *rig, const char *const *scripts, const GArray *choices)
{
  g_autoptr (FbProposal) proposal = propose (rig, scripts, choices);
  g_autofree char *before = fb_print_model (fb_rig_get_model (rig));
  g_autofree char *undone = NULL;
  char *last_id;

  assert_findings (proposal, FB_FINDING_REFUSAL, "");
  if (*proposal->commands == '\0')
    return;
  fb_rig_do (rig, "%sundo", proposal->commands);
  undone = fb_print_model (fb_rig_get_model (rig));
  if ((last_id = strstr (undone, "option last-id")))
    *last_id = '\0';
  g_assert_cmpstr (undone, ==, before);
  fb_rig_do (rig, "redo");
}

static const FbItem *
find (FbRig *rig, const char *name)
{
  const FbItem *item = fb_model_find (fb_rig_get_model (rig), name);

  g_assert_nonnull (item);
  return item;
}

static void
test_readers_meet_writers (void)
{
  const char *sides[] = {
    "var flow value=99 unit=t/h desc=Guess high=500\nmodule B Gain in=flow k=3 out=HEAT",
    "var FLOW desc=Measured low=0\nmodule A Gain in=2 k=5 out=FLOW step=50ms",
    "var Heat\nmodule C Gain in=Heat k=2",
  };
  static const int orders[][3] = { { 0, 1, 2 }, { 0, 2, 1 }, { 1, 0, 2 },
                                   { 1, 2, 0 }, { 2, 0, 1 }, { 2, 1, 0 } };

  for (guint i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (sides[orders[i][0]]);

      fb_rig_do (rig, "advance 1s");
      merge (rig, PARTS (sides[orders[i][1]], sides[orders[i][2]]), NULL);
      fb_rig_do (rig, "advance 1s");
      g_assert_cmpfloat (fb_rig_get (rig, "C.out"), ==, 2 * 5 * 3 * 2);
      g_assert_cmpstr (find (rig, "FLOW")->desc, ==, "Measured");
      g_assert_cmpstr (find (rig, "FLOW")->variable.unit, ==, "t/h");
      g_assert_cmpfloat (find (rig, "FLOW")->variable.value, ==, 0);
      g_assert_cmpfloat (find (rig, "FLOW")->variable.high, ==, 500);
      g_assert_cmpint (find (rig, "A")->module.step_us, ==, 50000);
    }
}

static void
test_scripts_read_outside_tags (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var ON type=bool\nmodule P Gain in=1 k=7\n" SENSOR ("2") "module S Sensor u=3");
  g_autoptr (FbProposal) bad = NULL;

  merge (rig,
         PARTS ("module A Sum in1=p.out in2=FROM-B in3=S.y out=FROM-A\nmodule N Not\nconnect on N.in\n"
                "trend T S/G.out FROM-B\nadvance 1s\nrecord NOWHERE",
                SENSOR ("2") "module B Gain in=10 out=FROM-B\nmodule C Sensor u=FROM-A y=END"),
         NULL);
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "END"), ==, (7 + 10 + 6) * 2);
  g_assert_cmpfloat (fb_rig_get (rig, "N.out"), ==, 1);
  g_assert_cmpint (find (rig, "T")->n_bindings, ==, 2);

  bad = propose (
      rig, PARTS ("module X Not in=END\nmodule Y Sum in1=LOST in2=P.none", "module Z Gain in=LOST"), NULL);
  assert_findings (bad, FB_FINDING_REFUSAL, "END LOST P.none LOST");
}

static void
test_all_clashes_at_once (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (SENSOR ("2") "module M Gain out=W\nvar T type=int\nvar K value=1\nvar N\n"
                               "var U unit=bar\nvar Z\nmodule R Gain in=Z");
  g_autoptr (FbProposal) proposal =
      propose (rig,
               PARTS (SENSOR ("3") "module m Lag out=w\nvar T\nvar K value=2\nsheet N\nmodule X Gain out=V",
                      "module Y Gain out=V\nvar U unit=MPa\nvar Z value=4"),
               NULL);

  g_assert_null (proposal->commands);
  assert_findings (proposal, FB_FINDING_REFUSAL, "N Sensor m w T K V");
  assert_findings (proposal, FB_FINDING_WARNING, "U Z");
}

static void
test_choices (void)
{
  static const struct
  {
    const char *project, *part, *name; /* P reads 1 in the project, and Q reads 2 in the part */
  } cases[] = {
    { "module A Gain in=1 out=X\nmodule P Gain in=X", "module B Gain in=2 out=X\nmodule Q Gain in=X", "X" },
    { "var X value=1\nmodule P Gain in=X", "var X value=2\nmodule Q Gain in=X", "X" },
    { "var X type=bool value=1\nmodule P Gain in=X", "var X value=2\nmodule Q Gain in=X", "X" },
    { "module X Gain in=1\nmodule P Gain in=X.out", "module X Sum in1=2\nmodule Q Gain in=X.out", "X" },
    { SENSOR ("1") "module I Sensor u=1\nmodule P Gain in=I.y",
      SENSOR ("2") "module Sensor/L Lag\nmodule J Sensor u=1\nmodule Q Gain in=J.y", "Sensor" },
  };
  static const struct
  {
    FbRemedy remedy;
    double p, q;
  } outcomes[] = { { FB_REMEDY_KEEP, 1, 1 }, { FB_REMEDY_TAKE, 2, 2 }, { FB_REMEDY_RENAME, 1, 2 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint o = 0; o < G_N_ELEMENTS (outcomes); o++)
      {
        g_autoptr (FbRig) rig = fb_rig_new (cases[i].project);
        g_autoptr (GArray) choices = fb_choices_new ();
        FbChoice choice = { 1, g_strdup (cases[i].name), outcomes[o].remedy, g_strdup ("Other") };
        FbId id = find (rig, cases[i].name)->id;

        g_array_append_val (choices, choice);
        fb_rig_do (rig, "advance 1s");
        merge (rig, PARTS (cases[i].part), choices);
        fb_rig_do (rig, "advance 1s");
        g_assert_cmpfloat (fb_rig_get (rig, "P.out"), ==, outcomes[o].p);
        g_assert_cmpfloat (fb_rig_get (rig, "Q.out"), ==, outcomes[o].q);
        g_assert_cmpuint (find (rig, cases[i].name)->id, ==, id);
      }
}

static void
test_a_part_runs_as_it_did_alone (void)
{
  const char *part =
      "option order=listed step=20ms seed=7\n"
      "composite C\nvar C/y port=output\nmodule C/N Noise out=y\n"
      "module OLD Noise\nmodule I C\nmodule G Gain in=S.out\nmodule S Sum in1=OLD.out in2=I.y\n"
      "module H Gain in=G.out\nreorder H before=G\nreset\nrename OLD NEW\nrename I J";
  g_autoptr (FbRig) alone = fb_rig_new (part);
  g_autoptr (FbRig) rig = fb_rig_new ("var SPARE");

  merge (rig, PARTS (part), NULL);
  fb_rig_do (alone, "advance 1s");
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpfloat (fb_rig_get (alone, "H.out"), !=, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "H.out"), ==, fb_rig_get (alone, "H.out"));
}

/* Whatever a model has, it records the same after a merge into a project that has other things. */
static void
test_random_parts (void)
{
  for (guint32 seed = 1; seed <= 150; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (FbRig) source = fb_rig_new ("");
      g_autoptr (FbRig) rig = fb_rig_new ("var SPARE pos=0,0");
      g_autoptr (FbRig) alone = NULL;
      g_autofree char *text = NULL, *record = NULL, *expected = NULL, *got = NULL;

      for (int i = 0; i < 80; i++)
        {
          g_autofree char *edit = fb_random_edit (rand, fb_rig_get_model (source));

          fb_rig_try (source, edit, NULL);
        }
      text = fb_print_model (fb_rig_get_model (source));
      record = fb_record_all (fb_rig_get_model (source));
      g_test_message ("seed %u", seed);
      alone = fb_rig_new (text);
      merge (rig, PARTS (text), NULL);
      if (strrchr (record, ' ') == strchr (record, ' '))
        continue; /* it has nothing to record */
      fb_rig_do (alone, "%s\nadvance 2s", g_strchomp (record));
      fb_rig_do (rig, "%s\nadvance 2s", record);
      expected = fb_rig_take_output (alone);
      got = fb_rig_take_output (rig);
      g_assert_cmpstr (got, ==, expected);
    }
}

static void
test_nothing_lands_on_other_blocks (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("sheet S system=ONE\nmodule A Gain pos=0,0\nmodule B Gain sheet=S pos=0,400\n"
                  "note N text=Mine\ntrend T A.out\nvar b2");

  merge (rig,
         PARTS ("sheet s system=TWO\nmodule C Gain pos=0,0\nmodule D Gain sheet=s pos=0,400\n"
                "module E Gain sheet=s pos=0,520\nnote N text=Theirs\ntrend T C.out\nwatch F C.out",
                "module F Gain pos=0,0\ntrend T F.out"),
         NULL);
  g_assert_cmpuint (find (rig, "C")->parent, ==, find (rig, "a2")->id);
  g_assert_cmpuint (find (rig, "F")->parent, ==, find (rig, "b3")->id);
  g_assert_cmpuint (find (rig, "D")->parent, ==, find (rig, "B")->parent);
  g_assert_cmpfloat (find (rig, "D")->y, >, 500);
  g_assert_cmpfloat (find (rig, "E")->y - find (rig, "D")->y, ==, 120);
  g_assert_cmpstr (fb_model_get_system (fb_rig_get_model (rig), find (rig, "D")), ==, "TWO");
  g_assert_cmpstr (find (rig, "N2")->desc, ==, "Theirs");
  g_assert_cmpuint (find (rig, "T2")->bindings[0].to.id, ==, find (rig, "C")->id);
  g_assert_cmpuint (find (rig, "T3")->bindings[0].to.id, ==, find (rig, "F")->id);
  g_assert_cmpint (find (rig, "F2")->kind, ==, FB_ITEM_WATCH);
}

static void
test_panels_and_alarms (void)
{
  const char *part = "trend T\ninstrument Chart Trend panel=Desk trend=@T\nalarm HIGH X kind=high "
                     "limit=1\nsymbol Pump\npanel Desk\n"
                     "instrument M RoundMeter panel=Desk value=@X\ninstrument Body RoundMeter panel=Pump";
  g_autoptr (FbRig) rig =
      fb_rig_new ("trend T\npanel Own\ninstrument M RoundMeter panel=Own\nmodule G Gain in=2 out=X");
  g_autoptr (FbProposal) again = NULL;

  merge (rig, PARTS (part), NULL);
  fb_rig_do (rig, "advance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "HIGH"), ==, 1 + 2); /* active and unacknowledged */
  g_assert_cmpuint (find (rig, "M2")->parent, ==, find (rig, "Desk")->id);
  g_assert_cmpuint (find (rig, "Body")->parent, ==, find (rig, "Pump")->id);
  g_assert_cmpstr (fb_item_get_property (find (rig, "Chart"), "trend"), ==, "@T2");
  again = propose (rig, PARTS (part), NULL);
  assert_findings (again, FB_FINDING_REFUSAL, "HIGH Desk");
}

static void
test_lessons (void)
{
  const char *part = "malfunction M\neffect O2 malfunction=M tag=X value=0\nlesson L\n"
                     "event E lesson=L do=\"inject M\"\nobjective O lesson=L when=\"X < 1\"";
  g_autoptr (FbRig) rig = fb_rig_new ("module G Gain in=2 out=X\nlesson Own\nobjective O lesson=Own when=X");
  g_autoptr (FbProposal) again = NULL;

  merge (rig, PARTS (part), NULL);
  g_assert_cmpuint (find (rig, "O")->parent, ==, find (rig, "Own")->id);
  g_assert_cmpuint (find (rig, "O3")->parent, ==, find (rig, "L")->id);
  fb_rig_do (rig, "start L\nadvance 1s");
  g_assert_cmpfloat (fb_rig_get (rig, "X"), ==, 0);
  again = propose (rig, PARTS (part), NULL);
  assert_findings (again, FB_FINDING_REFUSAL, "M L");
}

#define LOOP(TYPE) "symbol Loop level=@LT\ninstrument Dial " TYPE " value=@LT panel=Loop\n"

static void
test_symbols_come_whole (void)
{
  static const struct
  {
    FbRemedy remedy;
    const char *type;
  } outcomes[] = { { FB_REMEDY_KEEP, "RoundMeter" }, { FB_REMEDY_TAKE, "Readout" } };
  g_autoptr (GFile) file = g_file_new_for_path (
      fb_scratch_write ("s.fbs", "var LT\n" LOOP ("Readout") "panel Desk\ninstrument Use @Loop panel=Desk"));
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);
  g_autoptr (FbModel) empty = fb_model_new ();
  g_autoptr (FbModel) alike = fb_model_new_from_text (LOOP ("Readout"), NULL);
  g_autoptr (FbProposal) first = NULL;
  g_autoptr (FbProposal) second = NULL;

  g_ptr_array_add (parts, fb_merge_part_load_library (file, NULL));
  first = fb_merge_propose (empty, "plant", parts, NULL);
  second = fb_merge_propose (alike, "plant", parts, NULL);
  g_assert_cmpstr (first->commands, ==, LOOP ("Readout"));
  g_assert_cmpstr (second->commands, ==, "");

  for (guint i = 0; i < G_N_ELEMENTS (outcomes); i++)
    {
      g_autoptr (FbRig) rig = fb_rig_new (LOOP ("RoundMeter"));
      g_autoptr (GArray) choices = fb_choices_new ();
      g_autoptr (GArray) inside = NULL;
      FbChoice choice = { 1, g_strdup ("Loop"), outcomes[i].remedy };

      g_array_append_val (choices, choice);
      merge (rig, PARTS (LOOP ("Readout")), choices);
      inside = fb_model_list_children (fb_rig_get_model (rig), find (rig, "Loop")->id);
      g_assert_cmpuint (inside->len, ==, 1);
      g_assert_cmpstr (
          fb_item_get_property (fb_model_get (fb_rig_get_model (rig), g_array_index (inside, FbId, 0)),
                                FB_TYPE_KEY),
          ==, outcomes[i].type);
    }
}

static void
test_library (void)
{
  g_autoptr (GFile) file =
      g_file_new_for_path (fb_scratch_write ("l.fbs", SENSOR ("2") "module I Sensor u=X"));
  g_autoptr (GFile) plain = g_file_new_for_path (fb_scratch_write ("p.fbs", "var X"));
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) fb_merge_part_free);
  g_autoptr (FbModel) empty = fb_model_new ();
  g_autoptr (FbModel) alike =
      fb_model_new_from_text (SENSOR ("2 pos=9,9 desc=Moved") "note Sensor/N text=x", NULL);
  g_autoptr (FbProposal) first = NULL;
  g_autoptr (FbProposal) second = NULL;

  g_ptr_array_add (parts, fb_merge_part_load_library (file, NULL));
  first = fb_merge_propose (empty, "plant", parts, NULL);
  second = fb_merge_propose (alike, "plant", parts, NULL);
  g_assert_cmpstr (first->commands, ==, SENSOR ("2"));
  g_assert_cmpstr (second->commands, ==, "");
  g_assert_null (fb_merge_part_load_library (plain, NULL));
}

static void
test_what_a_choice_costs_is_said (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new (SENSOR ("2") "var SP value=1 flags=operator\nmodule S Sensor u=SP\nmodule R Gain in=S.y\n"
                               "composite Pair\nvar Pair/x port=input\nmodule Pair/A Sensor u=x\nmodule C "
                               "PID sp=SP pv=R.out ff=SP follow=SP");
  const char *const *part = PARTS ("composite Sensor\nvar Sensor/Feed port=input\nmodule Sensor/G Gain\n"
                                   "var SP value=2\nmodule C PID sp=SP pv=SP");
  g_autoptr (FbProposal) open = propose (rig, part, NULL);
  g_autoptr (GArray) choices = fb_choices_new ();
  g_autoptr (FbProposal) settled = NULL;
  const FbFinding *finding = g_ptr_array_index (open->findings, 0);

  g_assert_nonnull (strstr (finding->text, "first at Sensor/Feed."));
  for (guint i = 0; i < open->counts[FB_FINDING_REFUSAL]; i++)
    {
      finding = g_ptr_array_index (open->findings, i);
      g_array_append_vals (choices, &(FbChoice){ 1, g_strdup (finding->name), FB_REMEDY_TAKE }, 1);
    }
  settled = propose (rig, part, choices);
  assert_findings (settled, FB_FINDING_WARNING, "SP S R Pair/A C");
  finding = g_ptr_array_index (settled->findings, settled->counts[FB_FINDING_SETTLED] + 4);
  g_assert_cmpstr (finding->text, ==, "It loses its wires at ff, follow.");
}

/* Both parts name their node alike, and pipe to the project's vessels. Each has r = 4 over a Δp of 16. */
static void
test_pipes (void)
{
  static const char *const parts[] = { "module A1 Branch from=S\nmodule A2 Branch r=3\npipe A1 A2\npipe A2 D",
                                       "module B1 Branch\nmodule B2 Branch r=3 to=D.joint\npipe B1 "
                                       "B2\nconnect S B1.from\nalarm LOW Node-5.p kind=low limit=1",
                                       NULL };
  g_autoptr (FbRig) rig = fb_rig_new ("module S Boundary p=17\nmodule D Boundary p=1\nvar X");
  g_autoptr (FbProposal) signal = propose (rig, PARTS ("module V Branch from=X"), NULL);

  assert_findings (signal, FB_FINDING_REFUSAL, "X");
  merge (rig, parts, NULL);
  fb_rig_do (rig, "advance 200ms");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, "S.q"), 4, 1e-6);
  g_assert_cmpuint (find (rig, "A2")->bindings[0].to.id, !=, find (rig, "B2")->bindings[0].to.id);
  g_assert_cmpuint (
      fb_model_resolve_mention (fb_rig_get_model (rig), fb_item_get_property (find (rig, "LOW"), "tag")).id,
      ==, find (rig, "B2")->bindings[0].to.id);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/merge/readers-meet-writers", test_readers_meet_writers);
  g_test_add_func ("/merge/scripts-read-outside-tags", test_scripts_read_outside_tags);
  g_test_add_func ("/merge/all-clashes-at-once", test_all_clashes_at_once);
  g_test_add_func ("/merge/choices", test_choices);
  g_test_add_func ("/merge/a-part-runs-as-it-did-alone", test_a_part_runs_as_it_did_alone);
  g_test_add_func ("/merge/random-parts", test_random_parts);
  g_test_add_func ("/merge/nothing-lands-on-other-blocks", test_nothing_lands_on_other_blocks);
  g_test_add_func ("/merge/panels-and-alarms", test_panels_and_alarms);
  g_test_add_func ("/merge/what-a-choice-costs-is-said", test_what_a_choice_costs_is_said);
  g_test_add_func ("/merge/symbols-come-whole", test_symbols_come_whole);
  g_test_add_func ("/merge/library", test_library);
  g_test_add_func ("/merge/pipes", test_pipes);
  g_test_add_func ("/merge/lessons", test_lessons);
  return g_test_run ();
}
