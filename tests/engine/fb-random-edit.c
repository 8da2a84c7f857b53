#include "tests/engine/fb-random-edit.h"

#include "engine/commands/fb-print.h"

#include "engine/algorithms/fb-registry.h"

#define PICK(rand, choices) ((choices)[g_rand_int_range (rand, 0, G_N_ELEMENTS (choices))])

static const FbItem *
pick_item (GRand *rand, const FbModel *model)
{
  const FbItem *item = NULL;

  for (int tries = 0; item == NULL && tries < 50; tries++)
    item = fb_model_get (model, (FbId) g_rand_int_range (rand, 0, (int) fb_model_get_next_id (model)));
  return item;
}

static const char *
pick_composite (GRand *rand, const FbModel *model)
{
  for (int tries = 0; tries < 100; tries++)
    {
      const FbItem *item = pick_item (rand, model);

      if (item != NULL && item->kind == FB_ITEM_COMPOSITE)
        return item->name;
    }
  return "N0";
}

static void
append_tag (GString *text, GRand *rand, const FbModel *model, gboolean prefers_output)
{
  const FbItem *item = pick_item (rand, model);

  g_string_append (text, item != NULL ? item->name : "N0");
  if (item != NULL && item->kind == FB_ITEM_MODULE && item->n_bindings > 0)
    {
      int port = prefers_output && g_rand_int_range (rand, 0, 8) > 0
                     ? fb_module_get_first_output (item)
                     : g_rand_int_range (rand, 0, item->n_bindings);

      g_string_append_printf (text, ".%s", item->module.shape->ports[MAX (port, 0)].name);
    }
}

static void
append_fluid_port (GString *text, GRand *rand, const FbModel *model)
{
  for (int tries = 0; tries < 200; tries++)
    {
      const FbItem *item = pick_item (rand, model);
      int port = item != NULL && item->kind == FB_ITEM_MODULE && item->n_bindings > 0
                     ? g_rand_int_range (rand, 0, item->n_bindings)
                     : -1;

      if (port >= 0 && item->scope != FB_SCOPE_PART && item->module.shape->ports[port].type == FB_FLUID)
        g_string_append_printf (text, "%s.%s", item->name, item->module.shape->ports[port].name);
      else if (item != NULL && item->kind == FB_ITEM_VARIABLE && item->variable.type == FB_FLUID)
        g_string_append (text, item->name);
      else
        continue;
      return;
    }
  g_string_append (text, "N0");
}

/* In a pattern, @ is a new name, & an item, < a source, > a port, | a fluid port, * an algorithm, ~ a
 * composite, % a number and $ a step. ^ is the @ of a mention. */
static void
append_command (GString *text, GRand *rand, const FbModel *model)
{
  static const char *const patterns[] = {
    "module @ * step=$",
    "module @ * system=S1",
    "module @ * out=@",
    "module @ * in=<",
    "module @ Sum in1=< in3=< k2=%",
    "module @ Noise",
    "module @ Sine period=0.7",
    "module @ Delay in=< time=0.35",
    "module @ PID sp=< pv=< ti=2 td=0.1",
    "module @ Equations inputs=u states=\"x=1\" outputs=y text=\"der(x) = u - x\\ny = x\" u=<",
    "var @ value=% flags=operator unit=°C low=0 desc=\"a \\\"b\\\"\"",
    "var @ type=bool value=true",
    "note @ text=\"two\\nlines # =\" pos=%,%",
    "trend T < <",
    "connect < >",
    "connect < >",
    "connect < >",
    "module @ Boundary p=0.3",
    "module @ Tank",
    "module @ Node draw=%",
    "module @ Pump",
    "module @ Valve from=|",
    "module @ Branch from=| to=|",
    "pipe | |",
    "pipe | |",
    "pipe | |",
    "pipe | | node=@",
    "disconnect |",
    "rename | @",
    "var ~/@ type=fluid port=input",
    "var ~/@ type=fluid port=output",
    "disconnect >",
    "set > %",
    "set > %",
    "replace & *",
    "rename & @",
    "rename < @",
    "rename & <",
    "delete &",
    "disable &",
    "enable &",
    "disable system=S1",
    "enable system=S1",
    "edit & step=$",
    "edit & pos=%,% desc=@",
    "edit & count=2",
    "edit & out=&",
    "sheet @ system=S1",
    "sheet @ sheet=&",
    "edit & sheet=&",
    "edit & flip=true route=\"in:1,2\"",
    "watch W < <",
    "reorder & before=&",
    "group @ C@ &",
    "group @ C@ &",
    "group @ C@ & &",
    "group @ C@ & P@=>",
    "module @ ~",
    "module @ ~ step=$",
    "module ~/@ ~",
    "module ~/@ * out=@",
    "module ~/@ Noise",
    "var ~/@ port=input",
    "var ~/@ port=output",
    "var ~/@ port=parameter value=%",
    "edit & port=",
    "edit & flags=operator",
    "edit & type=bool",
    "edit & value=%",
    "replace & ~",
    "alarm @ < kind=high limit=% delay=$ group=G",
    "alarm @ < kind=rate limit=1 suppress=<",
    "panel @ size=800,600",
    "panel N0\ninstrument @ Meter panel=N0 value=^< label=\"a b\"",
    "instrument @ Lamp panel=N0 value=^< faceplate=^&",
    "malfunction @ severity=50\nlesson N1 limit=1min",
    "malfunction N2\neffect @ malfunction=N2 tag=< value=%",
    "objective @ lesson=N1 when=\"'<' + '<'\" critical=true",
    "event @ lesson=N1 do=\"fail < to value=%\"",
    "option rounds=7 seed=3 step=$",
    "option order=listed",
    "option order=flow",
    "option order=flow",
  };
  static const char *const numbers[] = { "0", "1", "0.25", "-2", "3" };
  static const char *const steps[] = { "50ms", "100ms", "150ms", "1s" };

  for (const char *at = PICK (rand, patterns); *at != '\0'; at++)
    {
      const FbItem *item = *at == '&' ? pick_item (rand, model) : NULL;

      if (*at == '@')
        g_string_append_printf (text, "N%d", g_rand_int_range (rand, 0, 120));
      else if (*at == '&')
        g_string_append (text, item != NULL ? item->name : "N0");
      else if (*at == '<' || *at == '>')
        append_tag (text, rand, model, *at == '<');
      else if (*at == '|')
        append_fluid_port (text, rand, model);
      else if (*at == '~')
        g_string_append (text, pick_composite (rand, model));
      else if (*at == '*')
        g_string_append (text, fb_registry_get (g_rand_int_range (rand, 0, fb_registry_count ()))->name);
      else if (*at == '%' || *at == '$')
        g_string_append (text, *at == '%' ? PICK (rand, numbers) : PICK (rand, steps));
      else
        g_string_append_c (text, *at == '^' ? '@' : *at);
    }
  g_string_append_c (text, '\n');
}

char *
fb_random_edit (GRand *rand, const FbModel *model)
{
  GString *text = g_string_new (NULL);

  for (int n = g_rand_int_range (rand, 1, 4); n > 0; n--)
    append_command (text, rand, model);
  return g_string_free (text, FALSE);
}

char *
fb_record_all (const FbModel *model)
{
  GString *text = g_string_new ("record every=50ms");

  for (const FbItem *item = NULL; (item = fb_model_next (model, item));)
    if (item->scope == FB_SCOPE_MEMBER)
      continue;
    else if (item->kind == FB_ITEM_VARIABLE || item->kind == FB_ITEM_ALARM)
      g_string_append_printf (text, " %s", item->name);
    else
      for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
        if (item->module.shape->ports[p].role == FB_OUTPUT)
          g_string_append_printf (text, " %s.%s", item->name, item->module.shape->ports[p].name);
  return g_string_free (text, FALSE);
}

char *
fb_print_items (const FbModel *model)
{
  char *text = fb_print_model (model);
  char *last_id = strstr (text, "option last-id=");

  if (last_id != NULL)
    *last_id = '\0';
  return text;
}

void
fb_assert_model (const FbModel *model, const char *expected)
{
  g_autofree char *text = fb_print_items (model);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_auto (GStrv) expected_lines = g_strsplit (expected, "\n", -1);

  for (int i = 0; i == 0 || lines[i - 1] != NULL; i++)
    g_assert_cmpstr (lines[i], ==, expected_lines[i]);
}
