#include "canvas/diagram/fb-equipment-block.h"

/* The middle and the thirds of each side lie on the grid. */
#define SYMBOL_SIZE 60
#define VESSEL_SIZE 120
#define ROW_HEIGHT 20

static double
choose_size (const FbItem *module)
{
  const FbShape *shape = module->module.shape;

  if (fb_item_is_node (module))
    return FB_JUNCTION_SIZE;
  return fb_shape_find_nozzle (shape) >= 0 && shape->algorithm->update ? VESSEL_SIZE : SYMBOL_SIZE;
}

static FbPortSide
get_side (const FbPort *port)
{
  if (port->side != FB_SIDE_USUAL)
    return port->side;
  return port->role == FB_OUTPUT ? FB_SIDE_RIGHT : FB_SIDE_LEFT;
}

static void
put_on_edge (FbPin *pin, const FbShape *shape, double size)
{
  FbPortSide side = get_side (&shape->ports[pin->index]);
  int place = 0, n = 0;
  double along;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].type == FB_FLUID && get_side (&shape->ports[p]) == side)
      {
        n++;
        place += p <= pin->index;
      }
  along = fb_snap (size * place / (n + 1));

  pin->facing = (side == FB_SIDE_RIGHT) - (side == FB_SIDE_LEFT);
  pin->facing_down = (side == FB_SIDE_BOTTOM) - (side == FB_SIDE_TOP);
  pin->at = (FbPoint){ pin->facing ? (pin->facing > 0) * size : along,
                       pin->facing ? along : (pin->facing_down > 0) * size };
}

/* Returns the x of the last port on its top, or NAN. */
static double
add_fluid_pins (FbDiagramBlock *self, const FbModel *model, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  double riser = NAN;

  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].type == FB_FLUID)
      {
        FbPin *pin = &self->pins[self->n_pins++];

        *pin = fb_pin_for_port (model, module, p);
        if (self->form == FB_FORM_JUNCTION)
          {
            pin->at = self->glyph;
            pin->facing = 0;
          }
        else
          put_on_edge (pin, shape, self->body.width);
        if (pin->facing_down < 0)
          riser = pin->at.x;
      }
  return riser;
}

/* The others are offered when a wire is dropped on the symbol. */
static gboolean
has_row (const FbDiagramBlock *self, const FbItem *module, const FbPin *pin)
{
  const FbPort *port = &module->module.shape->ports[pin->index];
  const FbBinding *binding = &module->bindings[pin->index];

  if (binding->to.id || fb_pin_is_joined (pin))
    return TRUE;
  if (pin->is_output)
    return !fb_diagram_block_get_first (self, TRUE);
  return port->role == FB_INPUT && (!port->optional || binding->value != port->preset);
}

/* Returns the width that the rows need. */
static double
add_signal_pins (FbDiagramBlock *self, const FbModel *model, const FbItem *module)
{
  const FbShape *shape = module->module.shape;
  double width = 0;

  for (FbRole role = FB_INPUT; role <= FB_OUTPUT; role++)
    for (int p = 0; p < shape->n_ports; p++)
      if (shape->ports[p].role == role && shape->ports[p].type != FB_FLUID)
        {
          FbPin pin = fb_pin_for_port (model, module, p);

          if (!has_row (self, module, &pin))
            continue;
          pin.is_inset = TRUE;
          self->pins[self->n_pins++] = pin;
          width = MAX (width, fb_room_for (shape->ports[p].name, FB_FONT_SMALL) + pin.label_width);
        }
  return width + 2 * FB_PLATE_INSET;
}

FbDiagramBlock *
fb_equipment_block_new (const FbModel *model, const FbItem *module)
{
  FbDiagramBlock *self = fb_diagram_block_allocate (
      module, fb_item_is_node (module) ? FB_FORM_JUNCTION : FB_FORM_EQUIPMENT, module->n_bindings);
  double size = choose_size (module), name = fb_room_for (fb_name_get_local (module->name), FB_FONT_NAME);
  double riser, half, left, height;
  int first_row;

  self->n_pins = 0;
  self->body = (FbRect){ 0, 0, size, size };
  self->glyph = fb_rect_centre (self->body);
  riser = add_fluid_pins (self, model, module);
  first_row = self->n_pins;
  half = fb_snap_up (add_signal_pins (self, model, module) / 2);

  left = isnan (riser) ? size / 2 - half : riser + 2 * FB_GRID_STEP;
  height = (self->n_pins - first_row) * ROW_HEIGHT;
  self->plate = (FbRect){ left, -height, height > 0 ? 2 * half : 0, height - 1 };
  self->title = (FbRect){ isnan (riser) ? (size - name) / 2 : MAX (left + half - name / 2, left),
                          -height - 18, name, 16 };

  /* Beside a pipe, all the signals keep to the far side. */
  for (int i = first_row; i < self->n_pins; i++)
    {
      FbPin *pin = &self->pins[i];

      pin->facing = isnan (riser) ? pin->facing : 1;
      pin->at = (FbPoint){ left + (pin->facing + 1) * half, (i - first_row + 0.5) * ROW_HEIGHT - height };
    }
  return self;
}

static int
find_percentage (const FbShape *shape, FbRole role)
{
  for (int p = 0; p < shape->n_ports; p++)
    if (shape->ports[p].role == role && g_strcmp0 (shape->ports[p].unit, "%") == 0)
      return p;
  return -1;
}

int
fb_equipment_find_filling (const FbItem *module, double *full)
{
  const FbShape *shape = module->module.shape;
  int level = fb_shape_find (shape, "level"), height = fb_shape_find (shape, "height");
  int output = find_percentage (shape, FB_OUTPUT);

  if (level >= 0 && height >= 0)
    {
      *full = module->bindings[height].value;
      return module->bindings[height].to.id ? -1 : level;
    }
  *full = 100;
  return output >= 0 ? output : find_percentage (shape, FB_INPUT);
}
