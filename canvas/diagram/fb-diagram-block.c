#include "canvas/diagram/fb-diagram-block.h"

#include "canvas/diagram/fb-equipment-block.h"

#define INPUT_PITCH 20
#define OUTPUT_PITCH 40 /* a value above the wire, and a tag below it */
#define LEAST_WIDTH 80
#define LEAST_HEIGHT 60
#define LEAST_NOTE 60
#define MOST_NOTE 2000
#define MOST_FRAME 50000
#define FARTHEST 1e8

FbDiagramBlock *
fb_diagram_block_allocate (const FbItem *item, FbForm form, int n_pins)
{
  FbDiagramBlock *self = g_malloc0 (sizeof (FbDiagramBlock) + n_pins * sizeof (FbPin));

  self->id = item->id;
  self->form = form;
  self->route_hash = item->route ? g_str_hash (item->route) : 0;
  self->n_pins = n_pins;
  return self;
}

static FbDiagramBlock *
new_note (const FbItem *item)
{
  FbDiagramBlock *self = fb_diagram_block_allocate (item, FB_FORM_NOTE, 0);
  double width = item->note.width > 0 ? CLAMP (item->note.width, LEAST_NOTE, MOST_NOTE) : FB_NOTE_WIDTH;
  FbRect text =
      fb_text_measure_wrapped (item->desc ? item->desc : "", FB_FONT_NOTE, width - 2 * FB_NOTE_INSET);

  self->body = (FbRect){ 0, 0, width, ceil (text.height) + 2 * FB_NOTE_INSET };
  return self;
}

static FbDiagramBlock *
new_frame (const FbItem *item)
{
  FbDiagramBlock *self = fb_diagram_block_allocate (item, FB_FORM_FRAME, 0);

  self->body = (FbRect){ 0, 0, CLAMP (item->note.width, LEAST_NOTE, MOST_FRAME),
                         CLAMP (item->note.height, FB_FRAME_HEADING, MOST_FRAME) };
  self->title = (FbRect){ 0, 0, self->body.width, FB_FRAME_HEADING };
  self->floats = TRUE;
  return self;
}

static FbDiagramBlock *
new_variable (const FbModel *model, const FbItem *item)
{
  FbDiagramBlock *self =
      fb_diagram_block_allocate (item, item->variable.role ? FB_FORM_PORT : FB_FORM_VARIABLE, 1);
  double width = MAX (fb_snap_up (fb_room_for (fb_name_get_local (item->name), FB_FONT_TAG) + 24), 50);

  self->body = (FbRect){ 0, -2, width, 24 };
  if (item->variable.role)
    self->title = (FbRect){ width / 2 - 28, -16, 56, 12 };

  self->pins[0] = fb_pin_for_variable (model, item);
  self->pins[0].at = (FbPoint){ self->pins[0].facing > 0 ? width : 0, 10 };
  return self;
}

static gboolean
is_on_right (const FbModel *model, const FbItem *module, int port)
{
  return module->module.shape->ports[port].role == FB_OUTPUT ||
         fb_module_get_end (model, module, port) == FB_END_OUTLET;
}

static gboolean
port_is_drawn (const FbItem *module, int port)
{
  return module->module.shape->ports[port].role != FB_COEFFICIENT || module->bindings[port].to.id;
}

static void
add_texts (FbDiagramBlock *self, const FbItem *module)
{
  g_auto (GStrv) caption = fb_module_dup_caption (module);
  double middle = self->body.width / 2;
  double width = fb_room_for (fb_name_get_local (module->name), FB_FONT_NAME);

  self->title = (FbRect){ middle - width / 2, -18, width, 16 };

  width = 0;
  for (int i = 0; caption[i]; i++)
    width = MAX (width, fb_room_for (caption[i], FB_FONT_SMALL));
  self->caption =
      (FbRect){ middle - width / 2, self->body.height + 3, width, g_strv_length (caption) * FB_CAPTION_LINE };
}

static FbDiagramBlock *
new_module (const FbModel *model, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  const int pitch[2] = { INPUT_PITCH, OUTPUT_PITCH };
  int count[2] = { 0 }, placed[2] = { 0 }; /* on the left, and on the right */
  double labels[2] = { 0 };
  double width, height;
  FbDiagramBlock *self;

  for (int p = 0; p < shape->n_ports; p++)
    if (port_is_drawn (module, p))
      {
        int side = is_on_right (model, module, p);

        count[side]++;
        labels[side] = MAX (labels[side], fb_room_for (shape->ports[p].name, FB_FONT_SMALL));
      }

  width = MAX (labels[0] + labels[1] + FB_GLYPH_SIZE + 2 * FB_PORT_INSET + 3,
               fb_room_for (shape->algorithm->name, FB_FONT_KIND) +
                   (fb_item_is_instance (module) ? 6 : 2) * FB_PORT_INSET);
  width = MAX (fb_snap_up (width), LEAST_WIDTH);
  height = MAX (MAX ((count[0] + 1) * INPUT_PITCH, count[1] * OUTPUT_PITCH), LEAST_HEIGHT);

  self = fb_diagram_block_allocate (module, fb_item_is_instance (module) ? FB_FORM_INSTANCE : FB_FORM_MODULE,
                                    count[0] + count[1]);

  /* The algorithm's name needs a line of its own below a column of ports. */
  self->body = (FbRect){ 0, 0, width, height + (count[0] > 2 || count[1] > 1 ? FB_GRID_STEP : 0) };
  self->glyph = (FbPoint){ (width + labels[0] - labels[1]) / 2, height / 2 - 5 };

  /* Inputs come before coefficients, whatever their order in the shape. */
  for (FbRole role = FB_INPUT; role <= FB_OUTPUT; role++)
    for (int p = 0; p < shape->n_ports; p++)
      if (shape->ports[p].role == role && port_is_drawn (module, p))
        {
          int side = is_on_right (model, module, p);
          FbPin *pin = &self->pins[placed[0] + placed[1]];

          *pin = fb_pin_for_port (model, module, p);
          pin->at =
              (FbPoint){ side * width, height / 2 + (placed[side] - (count[side] - 1) / 2.0) * pitch[side] };
          placed[side]++;
        }

  add_texts (self, module);
  return self;
}

static void
finish (FbDiagramBlock *self)
{
  for (FbPin *pin = self->pins; pin < self->pins + self->n_pins; pin++)
    pin->inset = (float) (self->plate.x + self->plate.width - FB_PLATE_INSET - pin->at.x);

  self->bounds =
      fb_rect_union (fb_rect_union (self->body, self->plate), fb_rect_union (self->title, self->caption));
  for (const FbPin *pin = self->pins; pin < self->pins + self->n_pins; pin++)
    self->bounds = fb_rect_union (fb_rect_union (self->bounds, fb_pin_get_link (pin)),
                                  fb_rect_union (fb_pin_get_label (pin), fb_pin_get_tag (pin)));
}

void
fb_diagram_block_flip (FbDiagramBlock *self)
{
  double sum = 2 * self->body.x + self->body.width;

  self->is_flipped = !self->is_flipped;
  self->glyph.x = sum - self->glyph.x;
  self->title.x = sum - self->title.x - self->title.width;
  self->plate.x = sum - self->plate.x - self->plate.width;
  for (FbPin *pin = self->pins; pin < self->pins + self->n_pins; pin++)
    {
      pin->at.x = sum - pin->at.x;
      pin->facing = -pin->facing;
    }
  finish (self);
}

gboolean
fb_diagram_block_is_needed (const FbItem *item)
{
  switch (item->kind)
    {
    case FB_ITEM_VARIABLE:
      return item->scope != FB_SCOPE_PART && (!item->variable.writer.id || item->variable.role);
    case FB_ITEM_MODULE:
      return item->scope != FB_SCOPE_PART && !fb_item_is_bare_node (item);
    case FB_ITEM_NOTE:
      return item->scope != FB_SCOPE_PART;
    case FB_ITEM_TREND:
    case FB_ITEM_WATCH:
    case FB_ITEM_SHEET:
    case FB_ITEM_COMPOSITE:
    case FB_ITEM_PANEL:
    case FB_ITEM_INSTRUMENT:
    case FB_ITEM_SYMBOL:
    case FB_ITEM_ALARM:
    case FB_ITEM_LINK:
    case FB_ITEM_MAP:
    case FB_ITEM_MALFUNCTION:
    case FB_ITEM_EFFECT:
    case FB_ITEM_LESSON:
    case FB_ITEM_EVENT:
    case FB_ITEM_ENDING:
    case FB_ITEM_OBJECTIVE:
    case FB_ITEM_ANSWER:
    case FB_N_ITEM_KINDS:
      break;
    }
  return FALSE;
}

FbDiagramBlock *
fb_diagram_block_new (const FbModel *model, const FbItem *item)
{
  FbDiagramBlock *self;

  g_return_val_if_fail (fb_diagram_block_is_needed (item), NULL);

  if (item->kind == FB_ITEM_MODULE && item->module.shape->algorithm->law)
    self = fb_equipment_block_new (model, item);
  else if (item->kind == FB_ITEM_MODULE)
    self = new_module (model, item);
  else if (item->kind == FB_ITEM_VARIABLE)
    self = new_variable (model, item);
  else
    self = item->note.height > 0 ? new_frame (item) : new_note (item);
  if (item->flipped)
    fb_diagram_block_flip (self);
  finish (self);
  return self;
}

FbDiagramBlock *
fb_diagram_block_copy (const FbDiagramBlock *self)
{
  return g_memdup2 (self, sizeof (FbDiagramBlock) + self->n_pins * sizeof (FbPin));
}

gboolean
fb_diagram_block_is_unwired (const FbDiagramBlock *self)
{
  for (const FbPin *pin = self->pins; pin < self->pins + self->n_pins; pin++)
    if (fb_pin_is_joined (pin))
      return FALSE;
  return fb_diagram_block_is_module (self);
}

void
fb_diagram_block_move (FbDiagramBlock *self, FbPoint origin)
{
  double dx = fb_snap (CLAMP (origin.x, -FARTHEST, FARTHEST)) - self->origin.x;
  double dy = fb_snap (CLAMP (origin.y, -FARTHEST, FARTHEST)) - self->origin.y;

  self->origin = (FbPoint){ self->origin.x + dx, self->origin.y + dy };
  self->glyph = (FbPoint){ self->glyph.x + dx, self->glyph.y + dy };
  self->bounds = fb_rect_shift (self->bounds, dx, dy);
  self->body = fb_rect_shift (self->body, dx, dy);
  self->title = fb_rect_shift (self->title, dx, dy);
  self->caption = fb_rect_shift (self->caption, dx, dy);
  self->plate = fb_rect_shift (self->plate, dx, dy);
  for (int i = 0; i < self->n_pins; i++)
    self->pins[i].at = (FbPoint){ self->pins[i].at.x + dx, self->pins[i].at.y + dy };
}

gboolean
fb_diagram_block_equal (const FbDiagramBlock *a, const FbDiagramBlock *b)
{
  if (a->n_pins != b->n_pins || a->floats != b->floats || a->route_hash != b->route_hash ||
      !fb_rect_equal (a->body, b->body) || !fb_rect_equal (a->title, b->title) ||
      !fb_rect_equal (a->caption, b->caption) || !fb_rect_equal (a->plate, b->plate))
    return FALSE;

  for (int i = 0; i < a->n_pins; i++)
    {
      const FbPin *p = &a->pins[i], *q = &b->pins[i];

      if (!fb_point_equal (p->at, q->at) || !fb_ref_equal (p->port, q->port) ||
          !fb_ref_equal (p->source, q->source) || p->type != q->type || p->label_width != q->label_width ||
          p->tag_width != q->tag_width || p->link_width != q->link_width || p->n_readers != q->n_readers)
        return FALSE;
    }
  return TRUE;
}

const FbPin *
fb_diagram_block_find_pin (const FbDiagramBlock *self, GQuark key)
{
  for (int i = 0; i < self->n_pins; i++)
    if (self->pins[i].port.port == key)
      return &self->pins[i];
  return NULL;
}

const FbPin *
fb_diagram_block_get_first (const FbDiagramBlock *self, gboolean output)
{
  for (int i = 0; i < self->n_pins; i++)
    if (self->pins[i].is_output == output && !fb_pin_is_fluid (&self->pins[i]))
      return &self->pins[i];
  return NULL;
}
