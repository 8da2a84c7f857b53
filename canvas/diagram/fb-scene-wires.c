/* The wires of a scene: which need routing, and in what order. */
#include "canvas/diagram/fb-router.h"
#include "canvas/diagram/fb-scene-private.h"
#include "canvas/diagram/fb-way.h"

#define LONGEST_WIRE 4000
#define MOST_READERS 48
#define DETOUR 120     /* how far a wire is expected to stray from between its ends */
#define SMALL_SHEET 80 /* blocks */

typedef struct
{
  const FbPin *source;
  double length;
} Job;

gboolean
fb_scene_is_small (const FbScene *self)
{
  return g_hash_table_size (self->blocks) <= SMALL_SHEET;
}

const FbNet *
fb_scene_get_net (const FbScene *self, FbRef source)
{
  return g_hash_table_lookup (self->nets, &source);
}

GPtrArray *
fb_scene_find_nets (const FbScene *self, FbRect area)
{
  return fb_index_find (self->net_index, area);
}

GArray *
fb_scene_trace (const FbScene *self, FbRef input)
{
  const FbPin *pin = fb_scene_get_pin (self, input);
  const FbNet *net = pin ? fb_scene_get_net (self, pin->source) : NULL;
  g_autoptr (GArray) way = net ? fb_net_trace (net, input) : NULL;

  return way && way->len >= 2 ? g_steal_pointer (&way) : NULL;
}

/* ---- Connectors ---- */

gboolean
fb_scene_is_remote (const FbScene *self, const FbPin *input)
{
  const FbPin *source;

  if (input->is_output || !input->source.id)
    return FALSE;
  source = fb_scene_get_pin (self, input->source);
  return !source || !source->is_output || source->n_readers > MOST_READERS ||
         fb_pin_is_fluid (source) != fb_pin_is_fluid (input) ||
         fb_point_distance (source->at, input->at) > LONGEST_WIRE;
}

FbRect
fb_scene_get_link (const FbScene *self, const FbPin *pin)
{
  g_autofree char *tag = NULL;
  FbPin linked = *pin;

  if (pin->link_width == 0 && fb_scene_is_remote (self, pin))
    {
      tag = fb_model_dup_tag (self->model,
                              pin->port.port ? fb_pin_get_variable (pin, self->model) : pin->source);
      linked.link_width =
          (float) MIN (fb_room_for (fb_name_get_local (tag), FB_FONT_TAG) + 2 * FB_LINK_INSET + 2,
                       FB_REMOTE_REACH - 2 * FB_LINK_STUB);
    }
  return fb_pin_get_link (&linked);
}

/* ---- Forgetting ---- */

static void
drop_net (FbScene *self, FbRef source)
{
  FbNet *net = g_hash_table_lookup (self->nets, &source);

  self->routed = (FbRect){ 0 };
  self->disturbed = TRUE;
  if (!net)
    return;
  fb_scene_add_damage (self, net->bounds);
  fb_index_remove (self->net_index, net);
  g_hash_table_remove (self->nets, &source);
}

static void
drop_all_nets (FbScene *self)
{
  g_autoptr (GList) nets = g_hash_table_get_values (self->nets);

  for (GList *link = nets; link; link = link->next)
    drop_net (self, ((FbNet *) link->data)->source);
}

void
fb_scene_drop_nets_near (FbScene *self, const FbDiagramBlock *block)
{
  FbRect area = fb_rect_grow (block->bounds, 2.5 * FB_GRID_STEP);
  g_autoptr (GPtrArray) nets = NULL;

  self->routed = (FbRect){ 0 };
  if (g_hash_table_size (self->nets) == 0)
    return;

  for (int i = 0; i < block->n_pins; i++)
    drop_net (self, block->pins[i].source);
  self->disturbed = TRUE;
  if (block->floats)
    return;

  nets = fb_index_find (self->net_index, area);
  for (guint i = 0; i < nets->len; i++)
    if (fb_net_find_branch (nets->pdata[i], area))
      drop_net (self, ((FbNet *) nets->pdata[i])->source);
}

void
fb_scene_lift (FbScene *self, FbRef input)
{
  const FbPin *pins[] = { fb_scene_get_pin (self, self->lifted), fb_scene_get_pin (self, input) };

  for (guint i = 0; i < G_N_ELEMENTS (pins); i++)
    if (pins[i])
      drop_net (self, pins[i]->source);
  self->lifted = input;
}

/* ---- Wires that were laid by hand ---- */

static gboolean
is_in_front (const FbPin *pin, FbPoint point)
{
  return (point.x - pin->at.x) * pin->facing + (point.y - pin->at.y) * pin->facing_down > 0 ||
         (!pin->facing && !pin->facing_down);
}

/* Whether it leaves each pin on the side that this faces, and crosses no block. */
static gboolean
is_passable (const FbScene *self, const GArray *way, const FbPin *input, const FbPin *source)
{
  const FbPoint *points = (FbPoint *) way->data;

  if (way->len < 2 || !is_in_front (input, points[1]) || !is_in_front (source, points[way->len - 2]))
    return FALSE;

  for (guint i = 1; i < way->len; i++)
    {
      FbRect run = fb_rect_around (points[i - 1], points[i], 1);
      g_autoptr (GPtrArray) blocks = fb_index_find (self->block_index, run);

      for (guint b = 0; b < blocks->len; b++)
        {
          const FbDiagramBlock *block = blocks->pdata[b];
          gboolean ends_here =
              (i == 1 && block->id == input->port.id) || (i == way->len - 1 && block->id == source->port.id);

          if (!block->floats && !ends_here &&
              (fb_rect_meets (block->body, run) || fb_rect_meets (block->plate, run)))
            return FALSE;
        }
    }
  return TRUE;
}

static GArray *
read_way (const FbScene *self, const FbPin *input, const FbPin *source)
{
  const char *route =
      input->port.id == self->bent ? self->bent_route : fb_model_get (self->model, input->port.id)->route;
  g_autoptr (GArray) way = fb_way_read (route, input, source->at);

  return way && is_passable (self, way, input, source) ? g_steal_pointer (&way) : NULL;
}

gboolean
fb_scene_bend (FbScene *self, FbRef input, const GArray *way)
{
  const FbPin *pin = fb_scene_get_pin (self, input);
  const FbPin *source = pin ? fb_scene_get_pin (self, pin->source) : NULL;

  if (!source || !is_passable (self, way, pin, source))
    return FALSE;

  fb_scene_unbend (self);
  self->bent = input.id;
  self->bent_route = fb_way_write (fb_model_get (self->model, input.id)->route, input, way);
  drop_net (self, pin->source);
  return TRUE;
}

void
fb_scene_unbend (FbScene *self)
{
  const FbDiagramBlock *block = fb_scene_get_block (self, self->bent);

  for (int i = 0; block && i < block->n_pins; i++)
    if (!block->pins[i].is_output)
      drop_net (self, block->pins[i].source);
  self->bent = 0;
  g_clear_pointer (&self->bent_route, g_free);
}

/* ---- Routing ---- */

static void
clear_sink (gpointer sink)
{
  g_clear_pointer (&((FbSink *) sink)->way, g_array_unref);
}

static void
add_sinks (FbScene *self, GArray *sinks, const FbPin *source, FbId id)
{
  const FbDiagramBlock *reader = fb_scene_get_block (self, id);

  for (guint i = 0; i < sinks->len; i++)
    if (g_array_index (sinks, FbSink, i).pin->port.id == id)
      return;

  for (int i = 0; reader && i < reader->n_pins; i++)
    {
      const FbPin *pin = &reader->pins[i];

      if (pin->is_output || !fb_ref_equal (pin->source, source->port) ||
          fb_ref_equal (pin->port, self->lifted))
        continue;
      if (!fb_scene_is_remote (self, pin))
        g_array_append_vals (sinks, &(FbSink){ pin, read_way (self, pin, source) }, 1);
    }
}

static void
route_net (FbScene *self, const FbPin *source)
{
  const FbItem *owner = fb_model_get (self->model, fb_pin_get_variable (source, self->model).id);
  g_autoptr (GArray) sinks = g_array_new (FALSE, FALSE, sizeof (FbSink));
  FbNet *net;

  /* The variable has a block with an input if it is an output port. */
  g_array_set_clear_func (sinks, clear_sink);
  add_sinks (self, sinks, source, owner->id);
  for (guint u = 0; u < owner->n_users; u++)
    add_sinks (self, sinks, source, owner->users[u]);

  net = fb_route_net (self->block_index, self->net_index, source, sinks);
  g_hash_table_insert (self->nets, &net->source, net);
  fb_index_add (self->net_index, net);
  fb_scene_add_damage (self, net->bounds);
}

/* Pipes go first, and then short wires: they have the fewest ways to choose from. */
static int
compare_jobs (gconstpointer a, gconstpointer b)
{
  const Job *one = a, *other = b;

  if (fb_pin_is_fluid (one->source) != fb_pin_is_fluid (other->source))
    return fb_pin_is_fluid (one->source) ? -1 : 1;
  if (one->length != other->length)
    return one->length < other->length ? -1 : 1;
  if (one->source->port.id != other->source->port.id)
    return one->source->port.id < other->source->port.id ? -1 : 1;
  return one->source->index - other->source->index;
}

static GArray *
list_jobs (FbScene *self, FbRect area)
{
  g_autoptr (GPtrArray) blocks = fb_index_find (self->block_index, fb_rect_grow (area, LONGEST_WIRE));
  GArray *jobs = g_array_new (FALSE, FALSE, sizeof (Job));

  for (guint b = 0; b < blocks->len; b++)
    {
      const FbDiagramBlock *block = blocks->pdata[b];

      for (const FbPin *pin = block->pins; pin < block->pins + block->n_pins; pin++)
        {
          const FbPin *source = pin->is_output ? NULL : fb_scene_get_pin (self, pin->source);

          /* One that was laid by hand may go anywhere. It goes first, so that the others avoid it. */
          if (source &&
              (block->route_hash || fb_rect_meets (fb_rect_around (source->at, pin->at, DETOUR), area)) &&
              !fb_scene_get_net (self, pin->source) && !fb_scene_is_remote (self, pin))
            g_array_append_vals (
                jobs, &(Job){ source, block->route_hash ? 0 : fb_point_distance (source->at, pin->at) }, 1);
        }
    }
  g_array_sort (jobs, compare_jobs);
  return jobs;
}

gboolean
fb_scene_route (FbScene *self, FbRect area, gint64 deadline_us)
{
  g_autoptr (GArray) jobs = NULL;

  if (fb_scene_is_small (self))
    {
      area = fb_scene_get_extent (self);
      deadline_us = G_MAXINT64;
      if (self->disturbed && g_hash_table_size (self->held) == 0 && !self->bent && !self->lifted.id)
        {
          drop_all_nets (self);
          self->disturbed = FALSE;
        }
    }
  if (fb_rect_is_empty (area) || fb_rect_encloses (self->routed, area))
    return TRUE;

  jobs = list_jobs (self, area);
  for (guint i = 0; i < jobs->len; i++)
    {
      const FbPin *source = g_array_index (jobs, Job, i).source;

      if (fb_scene_get_net (self, source->port))
        continue;
      route_net (self, source);
      if (g_get_monotonic_time () > deadline_us)
        return FALSE;
    }
  self->routed = area;
  return TRUE;
}

FbNet *
fb_scene_sketch_wire (const FbScene *self, const FbPin *output, const FbPin *input)
{
  g_autoptr (GArray) sinks = g_array_new (FALSE, FALSE, sizeof (FbSink));

  g_array_append_vals (sinks, &(FbSink){ input }, 1);
  return fb_route_net (self->block_index, self->net_index, output, sinks);
}
