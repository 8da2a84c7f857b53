#include "canvas/diagram/fb-pin.h"

#define LINK_PIPE (3 * FB_GRID_STEP)

FbRef
fb_pin_get_variable (const FbPin *self, const FbModel *model)
{
  if (!self->port.port)
    return self->port;
  return fb_module_get_variable (fb_model_get (model, self->port.id), self->index);
}

FbRef
fb_pin_get_signal (const FbPin *self, const FbModel *model)
{
  FbRef variable = fb_pin_get_variable (self, model);

  return fb_pin_is_fluid (self) ? fb_pipe_get_pressure (model, variable) : variable;
}

/* A line of text that starts @gap from the pin, on the side that it faces. */
static FbRect
beside (const FbPin *pin, double gap, double top, double width)
{
  return (FbRect){ pin->facing > 0 ? pin->at.x + gap : pin->at.x - gap - width, pin->at.y + top, width, 14 };
}

FbRect
fb_pin_get_label (const FbPin *self)
{
  if (self->is_inset)
    return (FbRect){ self->at.x + self->inset - self->label_width, self->at.y - 8, self->label_width, 14 };
  return self->is_output ? beside (self, 7, -17, self->label_width) : beside (self, 9, -7, self->label_width);
}

FbRect
fb_pin_get_tag (const FbPin *self)
{
  return beside (self, 7, 3, self->tag_width);
}

/* It is in line with a port that has no other pipe, and else on a tee. */
int
fb_pin_trace_link (const FbPin *self, FbPoint points[FB_LINK_PIPE_POINTS])
{
  gboolean is_alone = self->n_readers == 0;
  int side = self->facing ? self->facing : -1;

  points[0] = self->at;
  points[1] = points[2] =
      fb_pin_get_front (self, self->facing_down && is_alone ? 2 * FB_GRID_STEP : FB_GRID_STEP);
  if (!self->facing_down && !is_alone)
    points[2].y += 2 * FB_GRID_STEP;
  points[3] = (FbPoint){ self->at.x + side * LINK_PIPE, points[2].y };
  return side;
}

FbRect
fb_pin_get_link (const FbPin *self)
{
  if (fb_pin_is_fluid (self))
    {
      FbPoint points[FB_LINK_PIPE_POINTS];
      int side = fb_pin_trace_link (self, points);

      return beside (&(FbPin){ points[FB_LINK_PIPE_POINTS - 1], .facing = side }, 0, -7, self->link_width);
    }
  if (!self->is_output)
    return beside (self, FB_LINK_STUB, -7, self->link_width);
  return beside (self, self->tag_width > 0 ? self->tag_width + 11 : 7, 4, self->link_width);
}

static float
room_for_value (FbType type, const char *unit)
{
  if (type == FB_BOOL)
    return 38;
  return unit ? (float) (46 + MIN (fb_room_for (unit, FB_FONT_VALUE), 60)) : 58;
}

static void
survey_readers (FbPin *output, const FbModel *model, FbRef variable, FbId sheet)
{
  g_autoptr (GPtrArray) readers = fb_list_readers_elsewhere (model, variable, sheet, &output->n_readers);
  g_autofree char *label = readers ? fb_dup_readers_label (model, readers) : NULL;

  if (label)
    output->link_width = (float) fb_room_for (label, FB_FONT_KIND) + 2 * FB_LINK_INSET + 2;
}

static float
room_for_connector (const FbModel *model, FbRef variable, FbId sheet)
{
  FbId home = fb_model_get (model, fb_source_of (model, variable).id)->parent;
  g_autofree char *tag = home != sheet ? fb_model_dup_tag (model, variable) : NULL;

  if (!tag)
    return 0;
  return (float) (fb_room_for (tag, FB_FONT_TAG) +
                  fb_room_for (fb_get_sheet_label (model, home), FB_FONT_KIND)) +
         3 * FB_LINK_INSET + 2;
}

static void
survey_pipe (FbPin *pin, const FbModel *model, FbRef variable, FbId sheet)
{
  guint n_ends;
  FbRef root = fb_pipe_find_root (model, variable, sheet, &n_ends);
  g_autoptr (GPtrArray) far_ends = NULL;
  g_autofree char *label = NULL;

  pin->source = root.id ? root : pin->port;
  pin->is_output = fb_ref_equal (pin->source, pin->port);
  if (!pin->is_output)
    return;

  pin->n_readers = n_ends;
  if ((far_ends = fb_pipe_list_elsewhere (model, variable, sheet)))
    {
      label = fb_dup_far_ends_label (model, far_ends);
      pin->link_width = (float) fb_room_for (label, FB_FONT_LINK) + 3 * FB_LINK_INSET;
    }
}

FbPin
fb_pin_for_port (const FbModel *model, const FbItem *module, int index)
{
  const FbShape *shape = module->module.shape;
  FbRef bound = module->bindings[index].to;
  FbPin pin = { .port = { module->id, shape->keys[index] },
                .index = index,
                .type = shape->ports[index].type,
                .is_output = shape->ports[index].role == FB_OUTPUT,
                .facing = shape->ports[index].role == FB_OUTPUT ? 1 : -1 };

  if (fb_pin_is_fluid (&pin))
    {
      pin.end = fb_module_get_end (model, module, index);
      pin.facing = pin.end == FB_END_INLET ? -1 : 1;
      if (fb_module_get_variable (module, index).id && (pin.is_output || bound.id))
        survey_pipe (&pin, model, fb_module_get_variable (module, index), module->parent);
    }
  else if (pin.is_output)
    {
      const FbItem *named = bound.id ? fb_model_get (model, bound.id) : NULL;

      pin.source = pin.port;
      pin.label_width = named ? room_for_value (named->variable.type, named->variable.unit)
                              : room_for_value (pin.type, shape->ports[index].unit);
      if (named && !named->variable.role)
        pin.tag_width = (float) fb_room_for (fb_name_get_local (named->name), FB_FONT_TAG);
      survey_readers (&pin, model, fb_module_get_variable (module, index), module->parent);
    }
  else
    {
      g_autofree char *constant = fb_module_dup_constant (module, index);

      pin.source = fb_source_of (model, bound);
      pin.label_width = constant ? (float) fb_room_for (constant, FB_FONT_VALUE) : 0;
      pin.link_width = bound.id ? room_for_connector (model, bound, module->parent) : 0;
    }
  return pin;
}

FbPin
fb_pin_for_variable (const FbModel *model, const FbItem *variable)
{
  FbPin pin = { .port = { variable->id },
                .source = variable->variable.writer,
                .type = variable->variable.type,
                .facing = -1 };

  if (variable->variable.role == FB_OUTPUT)
    return pin;

  pin.source = pin.port;
  pin.is_output = TRUE;
  pin.facing = fb_variable_is_outlet (model, variable) ? -1 : 1;
  if (fb_pin_is_fluid (&pin))
    survey_pipe (&pin, model, pin.port, variable->parent);
  else
    {
      pin.label_width = room_for_value (pin.type, variable->variable.unit);
      survey_readers (&pin, model, pin.port, variable->parent);
    }
  return pin;
}
