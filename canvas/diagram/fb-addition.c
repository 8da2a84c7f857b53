#include "canvas/diagram/fb-addition.h"

#include "canvas/diagram/fb-edits.h"
#include "canvas/diagram/fb-pipe-edits.h"
#include "canvas/diagram/fb-way.h"
#include "canvas/fb-position.h"
#include "engine/commands/fb-quote.h"
#include "engine/model/fb-composite.h"
#include "engine/model/fb-offer.h"

#define FRAME_WIDTH 400
#define FRAME_HEIGHT 240
#define MOST_PUSHED 500 /* blocks */

static const struct
{
  const char *word, *name;
  FbItemKind kind;
  FbRole role;
} PLAIN[] = {
  { FB_ADD_VARIABLE, "Var", FB_ITEM_VARIABLE },
  { FB_ADD_NOTE, "Note", FB_ITEM_NOTE },
  { FB_ADD_FRAME, "Frame", FB_ITEM_NOTE },
  { FB_ADD_INPUT, "in", FB_ITEM_VARIABLE, FB_INPUT },
  { FB_ADD_PARAMETER, "k", FB_ITEM_VARIABLE, FB_COEFFICIENT },
  { FB_ADD_OUTPUT, "out", FB_ITEM_VARIABLE, FB_OUTPUT },
};

static FbItem *
new_item (const FbScene *scene, FbItemKind kind, const char *base)
{
  const FbModel *model = fb_scene_get_model (scene);
  const FbItem *parent = fb_model_get (model, fb_scene_get_sheet (scene));
  gboolean is_member = parent && parent->kind == FB_ITEM_COMPOSITE;
  g_autofree char *wanted = is_member ? g_strconcat (parent->name, "/", base, NULL) : g_strdup (base);
  g_autofree char *name = fb_model_make_name (model, wanted);
  FbItem *item = fb_item_new (kind, 0, name);

  item->parent = fb_scene_get_sheet (scene);
  item->scope = is_member ? FB_SCOPE_MEMBER : FB_SCOPE_PLANT;
  return item;
}

static FbItem *
new_module (const FbScene *scene, const char *word)
{
  const FbItem *composite = fb_model_find (fb_scene_get_model (scene), word);
  const FbAlgorithm *algorithm = fb_model_find_algorithm (fb_scene_get_model (scene), word);
  FbItem *item;

  if (!algorithm && composite && composite->kind == FB_ITEM_COMPOSITE)
    algorithm = fb_composite_describe (fb_scene_get_model (scene), composite, NULL);
  if (!algorithm)
    return NULL;

  item = new_item (scene, FB_ITEM_MODULE, algorithm->name);
  item->module.shape = fb_shape_get (algorithm, 0, NULL, NULL);
  item->n_bindings = item->module.shape->n_ports;
  item->bindings = g_new0 (FbBinding, item->n_bindings);
  for (int p = 0; p < item->n_bindings; p++)
    item->bindings[p].value = item->module.shape->ports[p].preset;
  if (g_str_equal (algorithm->name, "Boundary"))
    item->bindings[fb_shape_find (item->module.shape, "p")].value = FB_ATMOSPHERE;
  item->x = item->y = 0; /* or a Node would be no block */
  return item;
}

FbItem *
fb_addition_new (const FbScene *scene, const char *word)
{
  for (guint i = 0; i < G_N_ELEMENTS (PLAIN); i++)
    if (g_str_equal (word, PLAIN[i].word))
      {
        FbItem *item = new_item (scene, PLAIN[i].kind, PLAIN[i].name);

        if (item->kind == FB_ITEM_VARIABLE)
          item->variable.role = PLAIN[i].role;
        else if (g_str_equal (word, FB_ADD_FRAME))
          {
            item->note.width = FRAME_WIDTH;
            item->note.height = FRAME_HEIGHT;
          }
        return item;
      }
  return new_module (scene, word);
}

FbDiagramBlock *
fb_addition_preview (const FbScene *scene, const FbItem *item, FbPoint centre)
{
  FbDiagramBlock *block = fb_diagram_block_new (fb_scene_get_model (scene), item);
  FbPoint middle = fb_rect_centre (block->body);

  fb_diagram_block_move (block, (FbPoint){ centre.x - middle.x, centre.y - middle.y });
  return block;
}

void
fb_append_addition (GString *text, const FbScene *scene, const FbItem *item, const FbDiagramBlock *block)
{
  g_string_append_printf (text, "%s %s", fb_item_kind_name (item->kind), item->name);
  if (item->kind == FB_ITEM_MODULE)
    g_string_append_printf (text, " %s", item->module.shape->algorithm->name);
  else if (block->form == FB_FORM_PORT)
    fb_append_text (text, "port", fb_role_name (item->variable.role));
  else if (block->form == FB_FORM_NOTE)
    fb_append_text (text, "text", item->desc);
  else if (block->form == FB_FORM_FRAME)
    {
      fb_append_text (text, "text", item->desc);
      fb_append_number (text, "width", item->note.width);
      fb_append_number (text, "height", item->note.height);
    }

  for (int p = 0; item->kind == FB_ITEM_MODULE && p < item->n_bindings; p++)
    if (item->bindings[p].value != item->module.shape->ports[p].preset)
      fb_append_number (text, item->module.shape->ports[p].name, item->bindings[p].value);
  if (block->is_flipped)
    fb_append_text (text, "flip", "true");
  if (item->parent && item->scope == FB_SCOPE_PLANT)
    fb_append_text (text, "sheet", fb_model_get (fb_scene_get_model (scene), item->parent)->name);
  fb_end_with_position (text, block->origin);
}

/* ---- Splicing ---- */

/* Whether it has a path, by which it can go into a pipe. */
static gboolean
has_path (const FbDiagramBlock *block)
{
  return block->form == FB_FORM_EQUIPMENT && block->n_pins > 1 && block->pins[0].end == FB_END_INLET &&
         block->pins[1].end == FB_END_OUTLET;
}

static gboolean
fits_into (const FbScene *scene, const FbDiagramBlock *block, const FbPin *input)
{
  const FbPin *in = fb_diagram_block_get_first (block, FALSE),
              *out = fb_diagram_block_get_first (block, TRUE);

  if (!input->port.port)
    return FALSE;
  if (fb_pin_is_fluid (input))
    return has_path (block);
  return !fb_diagram_block_is_plant (block) && in && out && fb_type_feeds (out->type, input->type) &&
         fb_type_feeds (fb_scene_get_pin (scene, input->source)->type, in->type);
}

const FbPin *
fb_find_splice (const FbScene *scene, const FbDiagramBlock *block)
{
  FbPoint centre = fb_rect_centre (block->body);

  if (!fb_diagram_block_is_unwired (block))
    return NULL;

  /* The wire nearest to the middle. One that only grazes the block is not meant. */
  for (int reach = FB_GRID_STEP / 2; reach <= 2 * FB_GRID_STEP; reach += FB_GRID_STEP / 2)
    {
      FbRect area = fb_rect_around (centre, centre, reach);
      g_autoptr (GPtrArray) nets = fb_scene_find_nets (scene, area);

      for (guint i = 0; i < nets->len; i++)
        {
          const FbNetBranch *branch = fb_net_find_branch (nets->pdata[i], area);
          const FbPin *input = branch ? fb_scene_get_pin (scene, branch->sink) : NULL;

          if (input && fits_into (scene, block, input))
            return input;
        }
    }
  return NULL;
}

static void
push_on (GString *text, const FbScene *scene, const FbDiagramBlock *newcomer, double edge, double distance)
{
  FbRect extent = fb_scene_get_extent (scene);
  g_autoptr (GPtrArray) blocks =
      fb_scene_find_blocks (scene, (FbRect){ edge, extent.y, extent.x + extent.width - edge, extent.height });

  for (guint i = 0; i < blocks->len && blocks->len <= MOST_PUSHED; i++)
    {
      const FbDiagramBlock *block = blocks->pdata[i];
      const char *name = fb_model_get (fb_scene_get_model (scene), block->id)->name;

      if (block->body.x >= edge && block->id != newcomer->id)
        fb_append_move (text, name, (FbPoint){ block->origin.x + distance, block->origin.y });
      else if (block->form == FB_FORM_FRAME)
        g_string_append_printf (text, "edit %s width=%ld\n", name, lround (block->body.width + distance));
    }
}

/* Returns the x at which @block fits between the ends of a wire that runs from left to right. */
static double
make_room (GString *text, const FbScene *scene, const FbDiagramBlock *block, const FbPin *left,
           const FbPin *right)
{
  FbRect before = fb_scene_get_block (scene, left->port.id)->bounds;
  const FbDiagramBlock *reader = fb_scene_get_block (scene, right->port.id);
  double overhang = fb_diagram_block_is_plant (block) ? block->origin.x - block->bounds.x + FB_GRID_STEP : 0;
  double length = block->bounds.x + block->bounds.width - block->origin.x;
  double least = fb_snap_up (before.x + before.width + overhang + FB_GRID_STEP);
  double most = -fb_snap_up (length + FB_GRID_STEP - reader->bounds.x);

  if (least <= most)
    return CLAMP (block->origin.x, least, most);
  push_on (text, scene, block, reader->body.x, least - most);
  return least;
}

static void
splice_pipe (GString *text, const FbScene *scene, const FbItem *module, const FbDiagramBlock *block,
             const FbPin *input)
{
  const FbNet *net = fb_scene_get_net (scene, input->source);
  const FbPin *root = fb_scene_get_pin (scene, input->source);
  FbStretch stretch;
  FbLeg leg = fb_net_find_leg (net, fb_rect_centre (block->body), &stretch);
  gboolean forwards = fb_scene_get_pin (scene, leg.sink)->end != FB_END_OUTLET;
  gboolean is_level = stretch.from.y == stretch.to.y, leads_right = stretch.to.x > stretch.from.x;
  FbPoint origin = block->origin;

  if (is_level)
    origin.y += stretch.to.y - block->pins[0].at.y;
  if (is_level && fb_point_equal (stretch.from, root->at) && fb_point_equal (stretch.to, input->at))
    origin.x = make_room (text, scene, block, leads_right ? root : input, leads_right ? input : root);

  g_string_append_printf (text, "edit %s flip=%s", module->name,
                          is_level && leads_right != forwards ? "true" : "false");
  fb_end_with_position (text, origin);
  fb_append_insertion (text, scene, leg, module, forwards);
}

static void
splice_wire (GString *text, const FbScene *scene, const FbItem *module, const FbDiagramBlock *block,
             const FbPin *input)
{
  const FbModel *model = fb_scene_get_model (scene);
  const FbPin *in = fb_diagram_block_get_first (block, FALSE),
              *out = fb_diagram_block_get_first (block, TRUE);
  const FbPin *source = fb_scene_get_pin (scene, input->source);
  const FbItem *reader = fb_model_get (model, input->port.id);
  const FbPort *ports = module->module.shape->ports;
  g_autofree char *tag = fb_model_dup_tag (model, fb_pin_get_variable (input, model));
  g_autoptr (GArray) way = fb_scene_trace (scene, input->port);
  const FbPoint *from =
      &g_array_index (way, FbPoint, fb_way_find_segment (way, fb_rect_centre (block->body)));
  gboolean is_level = from[0].y == from[-1].y, goes_back = from[-1].x < from[0].x;
  FbPoint origin = block->origin;

  if (is_level)
    origin.y += from->y - in->at.y;
  if (is_level && !goes_back && source->facing > 0 && input->facing < 0 && source->at.x < input->at.x)
    origin.x = make_room (text, scene, block, source, input);

  g_string_append_printf (text, "edit %s %s=%s flip=%s", module->name, ports[in->index].name, tag,
                          goes_back ? "true" : "false");
  fb_end_with_position (text, origin);
  g_string_append_printf (text, "connect %s.%s %s.%s\n", module->name, ports[out->index].name, reader->name,
                          reader->module.shape->ports[input->index].name);
  fb_append_way (text, model, input->port, NULL);
}

void
fb_append_splice (GString *text, const FbScene *scene, const FbItem *module, const FbDiagramBlock *block,
                  const FbPin *input)
{
  (fb_pin_is_fluid (input) ? splice_pipe : splice_wire) (text, scene, module, block, input);
}
