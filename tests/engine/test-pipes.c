/* Pipes in the model and its commands. */
#include "engine/commands/fb-clip.h"
#include "engine/commands/fb-print.h"
#include "engine/model/fb-pipes.h"
#include "tests/engine/fb-rig.h"

#include <math.h>

/* In series, r = 1 + 3 + 12 over a Δp of 64, so that 2 flows. */
#define PARTS                                                                                                \
  "module S Boundary p=65\nmodule D Boundary p=1\nmodule A Branch from=S\nmodule B Branch r=3\n"             \
  "module C Branch r=12 to=D\n"
#define LINE PARTS "pipe A B node=AB\npipe B C node=BC\n"

static const FbItem *
find (FbRig *rig, const char *name)
{
  return fb_model_find (fb_rig_get_model (rig), name);
}

/* Each end of the plant, with where it leads, and then each Node. */
static void
assert_pipes (FbRig *rig, const char *expected)
{
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    {
      if (item->kind != FB_ITEM_MODULE || item->scope != FB_SCOPE_PLANT)
        continue;
      if (fb_item_is_node (item))
        g_string_append_printf (nodes, " %s", item->name);
      for (int n = 0, p; (p = fb_shape_find_end (item->module.shape, n)) >= 0; n++)
        {
          FbRef to = item->bindings[p].to;
          g_autofree char *tag = to.id != 0 ? fb_item_dup_fluid_tag (fb_model_get (model, to.id), to) : NULL;

          g_string_append_printf (text, "%s%s%s%s", n == 0 ? item->name : "", n == 0 ? "(" : ",",
                                  tag != NULL ? tag : "",
                                  fb_shape_find_end (item->module.shape, n + 1) < 0 ? ") " : "");
        }
    }
  g_string_append_printf (text, "|%s", nodes->str);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_flow (FbRig *rig, const char *tag, double expected)
{
  fb_rig_do (rig, "advance 300ms");
  g_assert_cmpfloat_with_epsilon (fb_rig_get (rig, tag), expected, 1e-6);
}

static void
test_types (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LINE "module G Gain in=AB.joint\nmodule N Not\nmodule L Branch\nvar X");

  assert_flow (rig, "G.out", 61);
  fb_rig_assert_refused (rig, "edit A to=3", "Boundary");
  fb_rig_assert_refused (rig, "edit A to=0", "Boundary");
  fb_rig_assert_refused (rig, "set L.to 3", "Boundary");
  fb_rig_assert_refused (rig, "connect G.out A.to", "signal");
  fb_rig_assert_refused (rig, "connect AB.p A.to", "signal");
  fb_rig_assert_refused (rig, "connect G A.to", "takes no pipe");
  fb_rig_assert_refused (rig, "connect B A.to", "B.to");
  fb_rig_assert_refused (rig, "connect L.to A.to", "pipe L.to A.to");
  fb_rig_assert_refused (rig, "connect AB.joint N.in", "bool");
  fb_rig_assert_refused (rig, "edit S joint=X", "type=fluid");
  fb_rig_assert_refused (rig, "var F type=fluid\nedit G out=F", "signal");
  fb_rig_assert_refused (rig, "var F type=fluid flags=operator", "flags");
  fb_rig_assert_refused (rig, "var F type=fluid value=2", "Boundary");
  fb_rig_assert_refused (rig, "composite K\nvar K/f type=fluid port=parameter", "parameter");
  fb_rig_assert_refused (rig, "pipe G.out A.to", "connect");
  fb_rig_assert_refused (rig, "pipe L.to L.to", "itself");
  fb_rig_assert_refused (rig, "pipe L.to NOWHERE", "NOWHERE");
  fb_rig_assert_refused (rig, "pipe L.to S node=M", "node");
  fb_rig_assert_refused (rig, "composite K\nmodule K/V Valve\npipe K/V.to K/V.from\npipe L.to K/V.to", "K/L");
}

static void
test_any_order (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("pipe E.from L.to\nmodule L Branch to=AB\npipe B C node=BC\npipe A B node=AB\n" PARTS
                  "module E Branch");
  g_autofree char *text = fb_print_model (fb_rig_get_model (rig));
  g_autoptr (FbRig) again = fb_rig_new (text);

  assert_pipes (again, "L(,AB) A(S,AB) B(AB,BC) C(BC,D) E(AB,) | BC AB");
  g_assert_nonnull (strstr (text, "module A Branch from=S to=AB "));
  assert_flow (again, "B.q", 2);
}

static void
test_joining (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LINE "module T Tank\nmodule N Node\nmodule U Node draw=1\n");

  fb_rig_do (rig, "pipe A.to B.from\npipe A.to C.from");
  assert_pipes (rig, "A(S,AB) B(AB,AB) C(AB,D) | AB N U");
  fb_rig_do (rig, "pipe A.to N");
  assert_pipes (rig, "A(S,N) B(N,N) C(N,D) | N U");
  fb_rig_do (rig, "pipe N T.top");
  assert_pipes (rig, "A(S,T.top) B(T.top,T.top) C(T.top,D) | U");
  fb_rig_do (rig, "pipe T U node=FEED");
  assert_pipes (rig, "A(S,T.top) B(T.top,T.top) C(T.top,D) FEED(T,U) | U");
  fb_rig_do (rig, "undo\nundo\nundo\nundo");
  assert_pipes (rig, "A(S,AB) B(AB,BC) C(BC,D) | AB BC N U");

  /* A node that is shown is not lost. */
  fb_rig_do (rig, "trend P BC.t\npipe AB BC");
  assert_pipes (rig, "A(S,BC) B(BC,BC) C(BC,D) | BC N U");
}

static void
test_names_give_way (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PARTS "pipe A B\nvar Node-6");

  assert_pipes (rig, "A(S,Node-7) B(Node-7,) C(,D) | Node-7");
}

static void
test_nodes_go_with_pipes (void)
{
  const char *const keepers[] = { "edit AB pos=0,0",
                                  "edit AB auto=no",
                                  "set AB.draw 1",
                                  "trend T AB.p",
                                  "module G Gain in=AB.joint",
                                  "rename AB.p PT",
                                  "alarm LOW AB.p kind=low limit=0" };
  g_autoptr (FbRig) rig = fb_rig_new (LINE);

  fb_rig_do (rig, "delete B");
  assert_pipes (rig, "A(S,) C(,D) |");
  fb_rig_do (rig, "undo");
  assert_flow (rig, "C.q", 2);
  fb_rig_do (rig, "replace B Gain");
  assert_pipes (rig, "A(S,) C(,D) |");
  fb_rig_do (rig, "undo\nconnect D B.to");
  assert_pipes (rig, "A(S,AB) B(AB,D) C(,D) | AB");
  fb_rig_do (rig, "undo\ndisconnect B.from\npipe C.from A.to");
  assert_pipes (rig, "A(S,BC) B(,BC) C(BC,D) | BC");
  fb_rig_do (rig, "undo");

  for (guint i = 0; i < G_N_ELEMENTS (keepers); i++)
    {
      fb_rig_do (rig, "%s\ndisconnect B.from", keepers[i]);
      assert_pipes (rig, "A(S,AB) B(,BC) C(BC,D) | AB BC");
      fb_rig_do (rig, "undo");
    }
}

static void
test_renaming_and_replacing (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LINE "replace B Valve");

  fb_rig_do (rig, "rename S WELL\nreplace B HandValve\nrename D.joint SINK\nreplace AB Boundary p=5");
  assert_pipes (rig, "A(WELL,AB) B(AB,BC) C(BC,SINK) | BC");
  fb_rig_do (rig, "advance 1s\ndelete D");
  fb_rig_do (rig, "module T Tank\npipe T.top SINK\nrename SINK T.top");
  assert_pipes (rig, "A(WELL,AB) B(AB,BC) C(BC,T.top) | BC");
}

static void
test_sheets (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (
      PARTS
      "edit A sheet=One\npipe A B node=AB\npipe B C node=BC\nsheet One\nsheet Two\nrename S.joint MAIN");

  g_assert_cmpuint (find (rig, "AB")->parent, ==, find (rig, "One")->id);
  fb_rig_do (rig, "edit B sheet=Two\nedit C sheet=Two");
  g_assert_cmpuint (find (rig, "AB")->parent, ==, find (rig, "One")->id);
  g_assert_cmpuint (find (rig, "BC")->parent, ==, find (rig, "Two")->id);
  assert_flow (rig, "C.q", 2);
  fb_rig_do (rig, "delete Two");
  assert_pipes (rig, "A(MAIN,) |");
}

static char *
copy (FbRig *rig, const char *first, const char *second)
{
  FbId ids[] = { find (rig, first)->id, second != NULL ? find (rig, second)->id : 0 };

  return fb_clip_copy (fb_rig_get_model (rig), ids, 2);
}

static void
paste (FbRig *rig, const char *clip)
{
  g_auto (GStrv) names = NULL;
  g_autofree char *edit = fb_clip_paste (fb_rig_get_model (rig), clip, &(FbPasting){ 0 }, &names, NULL);

  fb_rig_do (rig, "%s", edit);
}

static void
test_copying (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (LINE);
  g_autoptr (FbRig) other = fb_rig_new ("");
  g_autofree char *run = copy (rig, "A", "B"), *one = copy (rig, "B", NULL);

  paste (other, run);
  assert_pipes (other, "A(,AB) B(AB,) | AB");

  /* Beside its original, two runs of r = 4 make one of r = 1. */
  paste (rig, run);
  assert_pipes (rig, "A(S,AB) B(AB,BC) C(BC,D) A2(S,AB2) B2(AB2,BC) | AB BC AB2");
  assert_flow (rig, "C.q", sqrt (64.0 / 13));

  fb_rig_do (rig, "undo\ndelete B");
  paste (rig, one);
  assert_flow (rig, "C.q", 2);
}

static void
test_grouping_keeps_the_run (void)
{
  static const char plant[] =
      "module W Boundary p=0.2\nmodule P Pump from=W\nmodule CV CheckValve\nmodule V Valve\n"
      "module T Tank\npipe P CV\npipe CV V\npipe V T\nmodule PI Lag in=W.joint\nadvance 1s\n";
  g_autoptr (FbRig) plain = fb_rig_new (plant);
  g_autoptr (FbRig) rig = fb_rig_new (plant);

  fb_rig_do (plain, "advance 5s");
  fb_rig_do (rig, "group SET PumpSet PI P CV\nadvance 5s");
  assert_pipes (rig, "V(Node-7,T) SET(W,Node-7) | Node-7");
  g_assert_cmpfloat (fb_rig_get (plain, "P.q"), >, 0);
  g_assert_cmpfloat (fb_rig_get (rig, "SET/P.q"), ==, fb_rig_get (plain, "P.q"));
  g_assert_cmpfloat (fb_rig_get (rig, "T.level"), ==, fb_rig_get (plain, "T.level"));
  g_assert_cmpfloat (fb_rig_get (rig, "SET/PI.out"), ==, fb_rig_get (plain, "PI.out"));
}

static double
flow_into (FbRig *rig, const char *name, const char *end)
{
  const FbModel *model = fb_rig_get_model (rig);
  g_autoptr (GArray) terms =
      fb_end_list_flows (model, find (rig, name), fb_shape_find (find (rig, name)->module.shape, end));
  double sum = 0;

  for (guint i = 0; i < terms->len; i++)
    {
      g_autofree char *tag = fb_model_dup_tag (model, g_array_index (terms, FbFlowTerm, i).variable);

      sum += g_array_index (terms, FbFlowTerm, i).sign * fb_rig_get (rig, tag);
    }
  return sum;
}

static void
test_composites (void)
{
  /* Two branches of r = 4 side by side make one of r = 1. */
  g_autoptr (FbRig) rig = fb_rig_new (
      "composite Twin\nvar Twin/in type=fluid port=input\nvar Twin/out type=fluid port=output\n"
      "module Twin/A Branch from=in r=4\nmodule Twin/B Branch from=in r=4\npipe Twin/A out node=N\npipe "
      "Twin/B.to A.to\n"
      "module S Boundary p=17\nmodule D Boundary p=1\nmodule X Twin in=S\nmodule C Branch from=X to=D r=3\n");

  fb_rig_do (rig, "advance 200ms");
  g_assert_cmpfloat_with_epsilon (flow_into (rig, "X", "in"), 2, 1e-6);
  g_assert_cmpfloat_with_epsilon (flow_into (rig, "C", "to"), -2, 1e-6);

  fb_rig_do (rig, "module Y Twin\nreplace Y Twin\nadvance 1us\ndelete Y\nundo\nundo");

  /* The end that the instances lose leaves its node with one. */
  fb_rig_do (rig, "module L Branch\ndisconnect X.in\npipe L X.in node=M\nadvance 100ms");
  assert_pipes (rig, "X(M) C(X.out,D) L(,M) | M");
  fb_rig_do (rig, "edit Twin/in port=");
  assert_pipes (rig, "C(X.out,D) L(,) |");
}

static void
test_node_outlives_its_sheet (void)
{
  g_autoptr (FbRig) rig = fb_rig_new (PARTS "sheet One\nsheet Two\nmodule TAP Branch sheet=One\n"
                                            "edit B sheet=Two\nedit C sheet=Two\npipe A B\n"
                                            "pipe TAP.from B.to node=TEE\npipe TAP.from C.from");

  g_assert_cmpuint (find (rig, "TEE")->parent, ==, find (rig, "One")->id);
  fb_rig_do (rig, "delete One");
  g_assert_cmpuint (find (rig, "TEE")->parent, ==, find (rig, "Two")->id);
  assert_flow (rig, "C.q", 2);
  fb_rig_do (rig, "undo\ndelete One Two");
  assert_pipes (rig, "A(S,) |");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pipes/types", test_types);
  g_test_add_func ("/pipes/any-order", test_any_order);
  g_test_add_func ("/pipes/joining", test_joining);
  g_test_add_func ("/pipes/names-give-way", test_names_give_way);
  g_test_add_func ("/pipes/nodes-go-with-pipes", test_nodes_go_with_pipes);
  g_test_add_func ("/pipes/renaming-and-replacing", test_renaming_and_replacing);
  g_test_add_func ("/pipes/sheets", test_sheets);
  g_test_add_func ("/pipes/copying", test_copying);
  g_test_add_func ("/pipes/grouping-keeps-the-run", test_grouping_keeps_the_run);
  g_test_add_func ("/pipes/composites", test_composites);
  g_test_add_func ("/pipes/node-outlives-its-sheet", test_node_outlives_its_sheet);
  return g_test_run ();
}
