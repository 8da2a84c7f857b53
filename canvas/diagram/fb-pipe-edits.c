#include "canvas/diagram/fb-pipe-edits.h"

#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-hit.h"
#include "canvas/fb-position.h"

#include <glib/gi18n-lib.h>

#define IN_LINE 30 /* a block that is put down so near to the line of its pipe is meant to be on it */
#define RISER 40

gboolean
fb_check_pipe (const FbPin *a, const FbPin *b, GError **error)
{
  if (!fb_pin_is_fluid (a) || !fb_pin_is_fluid (b))
    return fb_refuse (error,
                      _ ("This port takes a signal. Lead the pipe to a fluid port, or to another pipe."));
  if (a->source.id && fb_ref_equal (a->source, b->source))
    return fb_refuse (error, _ ("These are already on one pipe."));
  return a->port.id != b->port.id ||
         fb_refuse (error, _ ("Both ports are on one block. Lead the pipe to another."));
}

/* An inlet for an outlet and the other way round; then one that is free; then one that faces the pipe. A
 * vessel is rather filled from above and drained from below. */
static double
rate_mate (const FbPin *pin, const FbPin *anchor, FbPoint from)
{
  gboolean is_drawn_from = anchor->end == FB_END_INLET;
  double length = MAX (hypot (from.x, from.y), 1);

  return (pin->end == (is_drawn_from ? FB_END_INLET : FB_END_OUTLET) ? 0 : 4) +
         (pin->end != FB_END_NOZZLE && fb_pin_is_joined (pin) ? 0 : 8) +
         (pin->facing * from.x + pin->facing_down * from.y) / length / 2 +
         pin->facing_down * (is_drawn_from ? 0.4 : -0.1);
}

static const FbPin *
choose_mate (const FbDiagramBlock *block, const FbPin *anchor, FbPoint from)
{
  const FbPin *best = NULL;

  for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
    if (fb_pin_is_fluid (pin) && (!best || rate_mate (pin, anchor, from) > rate_mate (best, anchor, from)))
      best = pin;
  return best;
}

const FbPin *
fb_choose_mate (const FbDiagramBlock *block, const FbPin *anchor)
{
  FbPoint centre = fb_rect_centre (block->body);

  return choose_mate (block, anchor, (FbPoint){ anchor->at.x - centre.x, anchor->at.y - centre.y });
}

gboolean
fb_find_tee (const FbScene *scene, FbPoint point, double reach, FbPoint from, FbPin *tee)
{
  const FbPin *sink = fb_hit_wire (scene, point, reach);
  FbStretch stretch;

  if (!sink || !fb_pin_is_fluid (sink))
    return FALSE;

  fb_net_find_leg (fb_scene_get_net (scene, sink->source), point, &stretch);
  *tee = *sink;
  tee->at = fb_stretch_get_foot (&stretch, (FbPoint){ fb_snap (point.x), fb_snap (point.y) });
  tee->facing = stretch.from.y == stretch.to.y ? 0 : from.x < tee->at.x ? -1 : 1;
  tee->facing_down = tee->facing ? 0 : from.y < tee->at.y ? -1 : 1;
  return TRUE;
}

const FbPin *
fb_fit_to_pipe (FbDiagramBlock *block, const FbPin *anchor, FbPoint point)
{
  const FbPin *mate;
  FbPoint reached;

  if (anchor->facing && fabs (point.y - anchor->at.y) <= IN_LINE)
    point.y = anchor->at.y;
  else if (!anchor->facing && fabs (point.x - anchor->at.x) <= IN_LINE)
    point.x = anchor->at.x;
  if (!(mate = choose_mate (block, anchor, (FbPoint){ anchor->at.x - point.x, anchor->at.y - point.y })))
    return NULL;

  if (mate->facing * (point.x - anchor->at.x) > 0)
    fb_diagram_block_flip (block);
  reached = fb_pin_get_front (mate, mate->facing && point.x != anchor->at.x ? 0 : RISER);
  fb_diagram_block_move (
      block, (FbPoint){ block->origin.x + point.x - reached.x, block->origin.y + point.y - reached.y });
  return mate;
}

static void
append_port (GString *text, const FbItem *item, FbRef port)
{
  g_autofree char *tag = fb_item_dup_tag (item, port);

  g_string_append_printf (text, " %s", tag);
}

static void
append_joining (GString *text, const FbModel *model, FbRef a, FbRef b, const FbItem *module)
{
  g_string_append (text, "pipe");
  append_port (text, fb_model_get (model, a.id), a);
  append_port (text, module ? module : fb_model_get (model, b.id), b);
  g_string_append_c (text, '\n');
}

void
fb_append_piping (GString *text, const FbModel *model, const FbPin *a, const FbPin *b, const FbItem *module)
{
  append_joining (text, model, a->port, b->port, module);
}

static GArray *
list_beyond (const FbScene *scene, FbLeg leg)
{
  const FbPin *sink = fb_scene_get_pin (scene, leg.sink);
  const FbNet *net = sink ? fb_scene_get_net (scene, sink->source) : NULL;

  return net ? fb_net_list_beyond (net, leg) : g_array_new (FALSE, FALSE, sizeof (FbRef));
}

void
fb_append_cut (GString *text, const FbScene *scene, FbLeg leg)
{
  const FbModel *model = fb_scene_get_model (scene);
  g_autoptr (GArray) sinks = list_beyond (scene, leg);

  for (guint i = 0; i < sinks->len; i++)
    fb_append_disconnect (text, model, g_array_index (sinks, FbRef, i));
  for (guint i = 1; i < sinks->len; i++)
    append_joining (text, model, leg.sink, g_array_index (sinks, FbRef, i), NULL);
}

void
fb_append_insertion (GString *text, const FbScene *scene, FbLeg leg, const FbItem *module, gboolean forwards)
{
  const FbModel *model = fb_scene_get_model (scene);
  FbRef near = fb_module_get_port (module, fb_shape_find_end (module->module.shape, forwards ? 0 : 1));
  FbRef far = fb_module_get_port (module, fb_shape_find_end (module->module.shape, forwards ? 1 : 0));

  append_joining (text, model, leg.sink, near, module);
  fb_append_cut (text, scene, leg);
  append_joining (text, model, leg.sink, far, module);
}

void
fb_append_junction (GString *text, const FbScene *scene, const FbPin *pin, FbPoint point)
{
  const FbModel *model = fb_scene_get_model (scene);
  const FbItem *node = fb_model_get (model, fb_pin_get_variable (pin, model).id);

  if (fb_item_is_bare_node (node) && node->parent == fb_scene_get_sheet (scene))
    fb_append_move (text, node->name,
                    (FbPoint){ point.x - FB_JUNCTION_SIZE / 2.0, point.y - FB_JUNCTION_SIZE / 2.0 });
}
