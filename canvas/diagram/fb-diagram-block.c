#include "canvas/diagram/fb-diagram-block.h"

#include "widgets-lib/fb-format.h"

#include <glib/gi18n-lib.h>

#define INPUT_PITCH 20
#define OUTPUT_PITCH 40 /* a value above the wire, and a tag below it */
#define LEAST_WIDTH 80
#define LEAST_HEIGHT 60
#define LONGEST_TEXT 180
#define LONGEST_EXACT_NUMBER 7
#define CAPTION_COEFFICIENTS 4
#define FARTHEST 1e8

static double
room_for (const char *text, FbFont font)
{
  return MIN (ceil (fb_text_estimate (text, font)) + 1, LONGEST_TEXT);
}

static char *
format_constant (const FbPort *port, double value)
{
  g_autofree char *exact = fb_format_entry (value);

  if (port->type == FB_BOOL || g_utf8_strlen (exact, -1) > LONGEST_EXACT_NUMBER)
    return fb_format_reading ((FbReading){ value }, port->type, port->unit);
  return g_strconcat (*exact == '-' ? "−" : "", exact + (*exact == '-'), port->unit ? " " : NULL, port->unit,
                      NULL);
}

char *
fb_module_dup_constant (const FbItem *module, int port)
{
  const FbPort *description = &module->module.shape->ports[port];
  const FbBinding *binding = &module->bindings[port];

  if (binding->to.id || binding->value == description->preset)
    return NULL;
  return format_constant (description, binding->value);
}

GStrv
fb_module_dup_caption (const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  g_autoptr (GString) text = g_string_new (NULL);
  int n_shown = 0;

  if (module->module.disabled)
    return g_strsplit (_ ("disabled"), "\n", -1);

  for (int p = 0; p < shape->n_ports && n_shown < CAPTION_COEFFICIENTS; p++)
    {
      g_autofree char *constant = NULL;

      if (shape->ports[p].role != FB_COEFFICIENT || !(constant = fb_module_dup_constant (module, p)))
        continue;
      if (n_shown > 0)
        g_string_append (text, n_shown % 2 ? "   " : "\n");
      g_string_append_printf (text, "%s %s", shape->ports[p].name, constant);
      n_shown++;
    }
  return g_strsplit (text->str, "\n", -1);
}

FbRef
fb_source_of (const FbModel *model, FbRef variable)
{
  const FbItem *item = variable.id && !variable.port ? fb_model_get (model, variable.id) : NULL;

  return item && item->variable.writer.id ? item->variable.writer : variable;
}

FbRef
fb_pin_get_variable (const FbPin *self, const FbModel *model)
{
  if (!self->port.port)
    return self->port;
  return fb_module_get_variable (fb_model_get (model, self->port.id), self->index);
}

FbRect
fb_pin_get_label (const FbPin *self)
{
  if (self->is_output)
    return (FbRect){ self->at.x + 7, self->at.y - 17, self->label_width, 14 };
  return (FbRect){ self->at.x - 9 - self->label_width, self->at.y - 7, self->label_width, 14 };
}

FbRect
fb_pin_get_tag (const FbPin *self)
{
  return (FbRect){ self->at.x + 7, self->at.y + 3, self->tag_width, 14 };
}

static float
room_for_value (FbType type, const char *unit)
{
  if (type == FB_BOOL)
    return 38;
  return unit ? (float) (46 + MIN (room_for (unit, FB_FONT_VALUE), 60)) : 58;
}

static FbDiagramBlock *
allocate (const FbItem *item, int n_pins)
{
  FbDiagramBlock *self = g_malloc0 (sizeof (FbDiagramBlock) + n_pins * sizeof (FbPin));

  self->id = item->id;
  self->kind = item->kind;
  self->n_pins = n_pins;
  return self;
}

static FbDiagramBlock *
new_note (const FbItem *item)
{
  FbDiagramBlock *self = allocate (item, 0);
  double width = item->note.width > 0 ? CLAMP (item->note.width, 60, 2000) : FB_NOTE_WIDTH;
  FbRect text =
      fb_text_measure_wrapped (item->desc ? item->desc : "", FB_FONT_NOTE, width - 2 * FB_NOTE_INSET);

  self->body = (FbRect){ 0, 0, width, ceil (text.height) + 2 * FB_NOTE_INSET };
  return self;
}

static FbDiagramBlock *
new_variable (const FbItem *item)
{
  FbDiagramBlock *self = allocate (item, 1);
  double width = MAX (fb_snap_up (room_for (item->name, FB_FONT_TAG) + 24), 50);
  FbRef variable = { item->id };

  self->body = (FbRect){ 0, -2, width, 24 };
  self->pins[0] = (FbPin){ .at = { width, 10 },
                           .port = variable,
                           .source = variable,
                           .type = item->variable.type,
                           .is_output = TRUE,
                           .label_width = room_for_value (item->variable.type, item->variable.unit) };
  return self;
}

static gboolean
port_is_drawn (const FbItem *module, int port)
{
  return module->module.shape->ports[port].role != FB_COEFFICIENT || module->bindings[port].to.id;
}

static FbPin
make_pin (const FbModel *model, const FbItem *module, int index)
{
  const FbShape *shape = module->module.shape;
  FbRef bound = module->bindings[index].to;
  FbPin pin = { .port = { module->id, shape->keys[index] },
                .index = index,
                .type = shape->ports[index].type,
                .is_output = shape->ports[index].role == FB_OUTPUT };

  if (pin.is_output)
    {
      const FbItem *named = bound.id ? fb_model_get (model, bound.id) : NULL;

      pin.source = pin.port;
      pin.label_width = named ? room_for_value (named->variable.type, named->variable.unit)
                              : room_for_value (pin.type, shape->ports[index].unit);
      pin.tag_width = named ? (float) room_for (named->name, FB_FONT_TAG) : 0;
    }
  else
    {
      g_autofree char *constant = fb_module_dup_constant (module, index);

      pin.source = fb_source_of (model, bound);
      pin.label_width = constant ? (float) room_for (constant, FB_FONT_VALUE) : 0;
    }
  return pin;
}

static void
add_texts (FbDiagramBlock *self, const FbItem *module)
{
  g_auto (GStrv) caption = fb_module_dup_caption (module);
  double middle = self->body.width / 2;
  double width = room_for (module->name, FB_FONT_NAME);

  self->title = (FbRect){ middle - width / 2, -18, width, 16 };

  width = 0;
  for (int i = 0; caption[i]; i++)
    width = MAX (width, room_for (caption[i], FB_FONT_SMALL));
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
        int side = shape->ports[p].role == FB_OUTPUT;

        count[side]++;
        labels[side] = MAX (labels[side], room_for (shape->ports[p].name, FB_FONT_SMALL));
      }

  width = MAX (labels[0] + labels[1] + FB_GLYPH_SIZE + 2 * FB_PORT_INSET + 3,
               room_for (shape->algorithm->name, FB_FONT_KIND) + 2 * FB_PORT_INSET);
  width = MAX (fb_snap_up (width), LEAST_WIDTH);
  height = MAX (MAX ((count[0] + 1) * INPUT_PITCH, count[1] * OUTPUT_PITCH), LEAST_HEIGHT);

  self = allocate (module, count[0] + count[1]);
  self->body = (FbRect){ 0, 0, width, height };
  self->glyph = (FbPoint){ (width + labels[0] - labels[1]) / 2, height / 2 - 5 };

  /* Inputs come before coefficients, whatever their order in the shape. */
  for (FbRole role = FB_INPUT; role <= FB_OUTPUT; role++)
    for (int p = 0; p < shape->n_ports; p++)
      if (shape->ports[p].role == role && port_is_drawn (module, p))
        {
          int side = role == FB_OUTPUT;
          FbPin *pin = &self->pins[placed[0] + placed[1]];

          *pin = make_pin (model, module, p);
          pin->at =
              (FbPoint){ side * width, height / 2 + (placed[side] - (count[side] - 1) / 2.0) * pitch[side] };
          placed[side]++;
        }

  add_texts (self, module);
  return self;
}

gboolean
fb_diagram_block_is_needed (const FbItem *item)
{
  if (item->scope == FB_SCOPE_PART)
    return FALSE;
  return item->kind == FB_ITEM_VARIABLE ? !item->variable.writer.id : item->kind <= FB_ITEM_NOTE;
}

FbDiagramBlock *
fb_diagram_block_new (const FbModel *model, const FbItem *item)
{
  FbDiagramBlock *self;

  g_return_val_if_fail (fb_diagram_block_is_needed (item), NULL);

  if (item->kind == FB_ITEM_MODULE)
    self = new_module (model, item);
  else
    self = item->kind == FB_ITEM_NOTE ? new_note (item) : new_variable (item);

  self->bounds = fb_rect_union (self->body, fb_rect_union (self->title, self->caption));
  for (int i = 0; i < self->n_pins; i++)
    self->bounds = fb_rect_union (
        self->bounds, fb_rect_union (fb_pin_get_label (&self->pins[i]), fb_pin_get_tag (&self->pins[i])));
  return self;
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
  for (int i = 0; i < self->n_pins; i++)
    self->pins[i].at = (FbPoint){ self->pins[i].at.x + dx, self->pins[i].at.y + dy };
}

gboolean
fb_diagram_block_equal (const FbDiagramBlock *a, const FbDiagramBlock *b)
{
  if (a->n_pins != b->n_pins || !fb_rect_equal (a->body, b->body) || !fb_rect_equal (a->title, b->title) ||
      !fb_rect_equal (a->caption, b->caption))
    return FALSE;

  for (int i = 0; i < a->n_pins; i++)
    {
      const FbPin *p = &a->pins[i], *q = &b->pins[i];

      if (!fb_point_equal (p->at, q->at) || !fb_ref_equal (p->port, q->port) ||
          !fb_ref_equal (p->source, q->source) || p->type != q->type || p->label_width != q->label_width ||
          p->tag_width != q->tag_width)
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
