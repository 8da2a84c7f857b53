#include "widgets-lib/instruments/fb-c-instrument.h"

#include "widgets-lib/instruments/fb-face.h"

#define PRESET_COLOUR 0x2373d9ff
#define FARTHEST 1e5 /* Cairo's fixed-point numbers wrap round not far beyond */

typedef struct
{
  FbInstrumentType type;
  const FbInstrumentEntry *entry;
  FbInstrumentProperty properties[FB_MAX_FIELDS];
  int target;
} CType;

typedef struct
{
  FbDrawing drawing;
  const FbInstrument *instrument;
  const FbFace *face;
} Drawing;

/* ---- The calls. Nothing that a library passes may put the panel's context in an error state. ---- */

static gboolean
has_field (const Drawing *self, int field)
{
  return field >= 0 && field < fb_instrument_get_descriptor (self->instrument)->n_properties;
}

static double
get (const FbDrawing *drawing, int field)
{
  const Drawing *self = (const Drawing *) drawing;

  return has_field (self, field) ? fb_instrument_get_number (self->instrument, field) : NAN;
}

static const char *
get_text (const FbDrawing *drawing, int field)
{
  const Drawing *self = (const Drawing *) drawing;

  return has_field (self, field) ? fb_instrument_get_text (self->instrument, field) : "";
}

/* NULL if it is being operated, or if @sum, of the call's numbers, is not finite. */
static const FbFace *
get_face (const FbDrawing *drawing, double sum)
{
  const FbFace *face = ((const Drawing *) drawing)->face;

  return face->cr && isfinite (sum) ? face : NULL;
}

static double
confine (double coordinate)
{
  return CLAMP (coordinate, -FARTHEST, FARTHEST);
}

static void
move (const FbDrawing *drawing, double x, double y)
{
  const FbFace *face = get_face (drawing, x + y);

  if (face)
    cairo_move_to (face->cr, confine (x), confine (y));
}

static void
line (const FbDrawing *drawing, double x, double y)
{
  const FbFace *face = get_face (drawing, x + y);

  if (face)
    cairo_line_to (face->cr, confine (x), confine (y));
}

static void
arc (const FbDrawing *drawing, double x, double y, double radius, double from_deg, double to_deg)
{
  const FbFace *face = get_face (drawing, x + y + radius + from_deg + to_deg);
  double from = fmod (from_deg, 360) * G_PI / 180, sweep = CLAMP (to_deg - from_deg, -360, 360) * G_PI / 180;

  if (face)
    (sweep < 0 ? cairo_arc_negative : cairo_arc) (face->cr, confine (x), confine (y), confine (radius), from,
                                                  from + sweep);
}

static void
close_path (const FbDrawing *drawing)
{
  const FbFace *face = get_face (drawing, 0);

  if (face)
    cairo_close_path (face->cr);
}

static void
fill (const FbDrawing *drawing, uint32_t colour)
{
  const FbFace *face = get_face (drawing, 0);

  if (face)
    fb_face_fill (face, colour);
}

static void
stroke (const FbDrawing *drawing, uint32_t colour, double width)
{
  const FbFace *face = get_face (drawing, 0);

  if (face)
    fb_face_stroke (face, colour, width > 0 && isfinite (width) ? confine (width) : 0);
}

/* The widest box on the face that has its middle at @x, @y. It is empty if no text can stand there. */
static FbRect
find_room (const FbFace *face, double x, double y, double size)
{
  double half = face ? MIN (x, face->width - x) : 0;

  if (half <= 0 || size < 1 || size > face->height || y < 0 || y > face->height)
    return (FbRect){ 0 };
  return (FbRect){ x - half, y - size, 2 * half, 2 * size };
}

static void
write_text (const FbDrawing *drawing, double x, double y, double size, uint32_t colour, const char *text)
{
  const FbFace *face = get_face (drawing, x + y + size);
  FbRect room = find_room (face, x, y, size);
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);

  if (room.width > 0)
    {
      fb_face_write (face, valid, (FbFont){ size }, room, FB_ALIGN_CENTRE, colour);
      cairo_new_path (face->cr);
    }
}

static void
write_number (const FbDrawing *drawing, double x, double y, double size, uint32_t colour, double value,
              int decimals)
{
  const FbFace *face = get_face (drawing, x + y + size);
  FbRect room = find_room (face, x, y, size);

  if (room.width > 0)
    {
      fb_face_write_number (face, isfinite (value) ? value : NAN, CLAMP (decimals, 0, 6), (FbFont){ size },
                            room, FB_ALIGN_CENTRE, colour);
      cairo_new_path (face->cr);
    }
}

static const FbDrawingCalls CALLS = {
  get, get_text, move, line, arc, close_path, fill, stroke, write_text, write_number,
};

/* ---- The type ---- */

static const CType *
type_of (const FbInstrument *instrument)
{
  return fb_instrument_get_descriptor (instrument)->data;
}

static Drawing
begin (const FbInstrument *instrument, const FbFace *face)
{
  return (Drawing){ { &CALLS, fb_instrument_get_label (instrument),
                      fb_instrument_get_colour (instrument, FB_COMMON_COLOUR, PRESET_COLOUR),
                      fb_panel_get_ink (face->look), fb_panel_get_ground (face->look) },
                    instrument,
                    face };
}

/* Only its own box is drawn afresh, so anything outside would leave a trail. */
static void
draw (const FbInstrument *instrument, const FbFace *face, void (*part) (const FbDrawing *))
{
  Drawing self = begin (instrument, face);

  if (!part)
    return;
  cairo_rectangle (face->cr, 0, 0, face->width, face->height);
  cairo_clip (face->cr);
  part (&self.drawing);
  cairo_new_path (face->cr);
}

static void
draw_still (const FbInstrument *instrument, const FbFace *face)
{
  draw (instrument, face, type_of (instrument)->entry->draw_still);
}

static void
draw_live (const FbInstrument *instrument, const FbFace *face)
{
  draw (instrument, face, type_of (instrument)->entry->draw_live);
}

static FbOperation
operate (const FbInstrument *instrument, const FbFace *face, FbTouch touch, FbGesture *gesture)
{
  const CType *type = type_of (instrument);
  Drawing self = begin (instrument, face);
  FbPoint point = touch.kind >= FB_TOUCH_KEY_PRESS ? fb_rect_centre (fb_face_get_box (face)) : touch.point;
  double value = NAN;

  if (fb_gesture_click_face (gesture, touch, face) &&
      type->entry->click (&self.drawing, point.x, point.y, &value) && isfinite (value))
    return (FbOperation){ FB_OPERATION_WRITE, type->target, value };
  return (FbOperation){ FB_OPERATION_NONE };
}

static FbFill
choose_fill (const FbInstrumentField *field, gboolean has_tag)
{
  if (field->kind == FB_FIELD_SIGNAL || field->kind == FB_FIELD_TARGET)
    return has_tag ? FB_FILL_NOTHING : FB_FILL_TAG;
  if (field->kind == FB_FIELD_TEXT && g_str_equal (field->key, "unit"))
    return FB_FILL_UNIT;
  if (field->kind == FB_FIELD_NUMBER && g_str_equal (field->key, "low"))
    return FB_FILL_LOW;
  if (field->kind == FB_FIELD_NUMBER && g_str_equal (field->key, "high"))
    return FB_FILL_HIGH;
  return FB_FILL_NOTHING;
}

static CType *
type_new (const FbInstrumentEntry *entry)
{
  static const FbTakes takes[] = {
    [FB_FIELD_SIGNAL] = FB_TAKES_SIGNAL, [FB_FIELD_TARGET] = FB_TAKES_TARGET,
    [FB_FIELD_NUMBER] = FB_TAKES_NUMBER, [FB_FIELD_SWITCH] = FB_TAKES_SWITCH,
    [FB_FIELD_TEXT] = FB_TAKES_TEXT,
  };
  CType *self = g_new0 (CType, 1);
  gboolean has_tag = FALSE;
  int n = 0;

  for (; n < FB_MAX_FIELDS && entry->fields[n].key; n++)
    {
      const FbInstrumentField *field = &entry->fields[n];

      self->properties[n] =
          (FbInstrumentProperty){ takes[field->kind], field->key,    field->label,
                                  field->help,        field->preset, choose_fill (field, has_tag) };
      has_tag |= self->properties[n].fill == FB_FILL_TAG;
      if (field->kind == FB_FIELD_TARGET)
        self->target = n;
    }

  self->entry = entry;
  self->type = (FbInstrumentType){
    .name = entry->name,
    .title = entry->title,
    .group = FB_LOADED_GROUP,
    .summary = entry->summary,
    .help = entry->help,
    .size = { entry->width, entry->height },
    .keeps_aspect = TRUE,
    .magnifies = TRUE,
    .margin = FB_MARKER_MARGIN,
    .properties = self->properties,
    .n_properties = n,
    .data = self,
    .suits = has_tag ? FB_SUITS_NUMBER | FB_SUITS_BOOL : 0,
    .rank = 1,
    .draw_still = draw_still,
    .draw_live = draw_live,
    .operate = entry->click ? operate : NULL,
  };
  return self;
}

const FbInstrumentType *
fb_c_instrument_type_get (const FbInstrumentEntry *entry)
{
  static GMutex mutex;
  static GHashTable *types;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  CType *self;

  if (!types)
    types = g_hash_table_new (NULL, NULL);
  if (!(self = g_hash_table_lookup (types, entry)))
    g_hash_table_insert (types, (gpointer) entry, self = type_new (entry));
  return &self->type;
}
