/* Lays an instrument's face on the panel, and adds what is common to all. */
#include "widgets-lib/instruments/fb-instrument-private.h"

#define MARKER 16.0
#define FILL_COLOUR 0x2373d9ff

/* Returns how much the face is magnified. */
static double
fit (const FbInstrument *self, FbInstrumentSize *face)
{
  const FbInstrumentType *type = self->type;
  double width = MAX (self->box.width, 0.01), height = MAX (self->box.height, 0.01), scale;
  FbInstrumentSize wanted = type->magnifies || type->turns ? type->size : type->least;

  if (type->turns && (width > height) != (wanted.width > wanted.height))
    wanted = (FbInstrumentSize){ wanted.height, wanted.width };
  if (type->keeps_aspect)
    {
      scale = MIN (width / type->size.width, height / type->size.height);
      width = type->size.width * scale;
      height = type->size.height * scale;
    }

  scale = MIN (width / MAX (wanted.width, 0.01), height / MAX (wanted.height, 0.01));
  if (!type->magnifies && !type->turns)
    scale = MIN (scale, 1);
  *face = (FbInstrumentSize){ width / scale, height / scale };
  return scale;
}

static cairo_matrix_t
get_matrix (const FbInstrument *self, FbInstrumentSize *face)
{
  const FbSetting *at = self->settings;
  double turn =
      (at[FB_COMMON_TURN_BY].number - at[FB_COMMON_TURN_OFFSET].number) * at[FB_COMMON_TURN_GAIN].number;
  double angle_deg = self->angle_deg + (isfinite (turn) ? fmod (turn, 360) : 0);
  double scale = fit (self, face);
  FbPoint centre = fb_rect_centre (self->box);
  cairo_matrix_t matrix;

  cairo_matrix_init_translate (&matrix, centre.x, centre.y);
  if (angle_deg != 0)
    cairo_matrix_rotate (&matrix, angle_deg * G_PI / 180);
  cairo_matrix_scale (&matrix, scale, scale);
  cairo_matrix_translate (&matrix, -face->width / 2, -face->height / 2);
  return matrix;
}

FbInstrumentSize
fb_instrument_get_face_size (const FbInstrument *self)
{
  FbInstrumentSize face;

  fit (self, &face);
  return face;
}

FbFace
fb_instrument_get_blank_face (const FbInstrument *self)
{
  static const FbPanelLook look = { 0 };
  FbInstrumentSize size = fb_instrument_get_face_size (self);

  return (FbFace){ NULL, size.width, size.height, 1, &look };
}

FbPoint
fb_instrument_from_face (const FbInstrument *self, FbPoint point)
{
  FbInstrumentSize face;
  cairo_matrix_t matrix = get_matrix (self, &face);

  cairo_matrix_transform_point (&matrix, &point.x, &point.y);
  return point;
}

FbPoint
fb_instrument_to_face (const FbInstrument *self, FbPoint point)
{
  FbInstrumentSize face;
  cairo_matrix_t matrix = get_matrix (self, &face);

  cairo_matrix_invert (&matrix);
  cairo_matrix_transform_point (&matrix, &point.x, &point.y);
  return point;
}

FbRect
fb_instrument_get_extents (const FbInstrument *self)
{
  FbInstrumentSize face;
  cairo_matrix_t matrix = get_matrix (self, &face);
  FbPoint centre = fb_rect_centre (self->box);
  double x = face.width / 2 + self->type->margin, y = face.height / 2 + self->type->margin;
  double across = fabs (matrix.xx) * x + fabs (matrix.xy) * y,
         down = fabs (matrix.yx) * x + fabs (matrix.yy) * y;

  return (FbRect){ centre.x - across, centre.y - down, 2 * across, 2 * down };
}

gboolean
fb_instrument_contains (const FbInstrument *self, FbPoint point)
{
  FbFace face = fb_instrument_get_blank_face (self);

  point = fb_instrument_to_face (self, point);
  return fb_instrument_is_visible (self) &&
         (self->type->contains ? self->type->contains (self, &face, point)
                               : fb_rect_contains (fb_face_get_box (&face), point));
}

/* To be ended with cairo_restore(). */
static FbFace
begin (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look)
{
  FbInstrumentSize size;
  cairo_matrix_t matrix = get_matrix (self, &size);
  double x = 1, y = 0, density;

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_transform (cr, &matrix);
  cairo_user_to_device_distance (cr, &x, &y);
  cairo_surface_get_device_scale (cairo_get_target (cr), &density, &density);
  return (FbFace){ cr, size.width, size.height, 1 / (hypot (x, y) * density), look };
}

static void
draw_part (const FbInstrument *self, const FbFace *face, void (*draw) (const FbInstrument *, const FbFace *))
{
  if (!draw)
    return;
  cairo_save (face->cr);
  draw (self, face);
  cairo_restore (face->cr);
}

/* Undoes the instrument's turn. Returns the box that then holds the face. */
static FbRect
stand_upright (const FbFace *face)
{
  cairo_matrix_t matrix;
  double angle, c, s, width, height;

  cairo_get_matrix (face->cr, &matrix);
  angle = atan2 (matrix.yx, matrix.xx);
  c = fabs (cos (angle));
  s = fabs (sin (angle));
  width = c * face->width + s * face->height;
  height = s * face->width + c * face->height;
  cairo_translate (face->cr, face->width / 2, face->height / 2);
  cairo_rotate (face->cr, -angle);
  return (FbRect){ -width / 2, -height / 2, width, height };
}

static void
draw_markers (const FbInstrument *self, const FbFace *face)
{
  FbRect box = stand_upright (face);
  FbLiveState state = fb_instrument_get_worst_state (self);
  FbLiveAlarm alarm = fb_instrument_get_alarm (self, FB_COMMON_ALARM);
  FbRect frame = fb_rect_grow (box, MIN (self->type->margin, 5));
  FbRect room = fb_rect_grow (box, MIN (self->type->margin, 5 + MARKER / 2));
  double size = MIN (MARKER, MIN (room.width / 2, room.height)), line = size / 8;

  /* All values go stale together, and so many frames would hide the picture. */
  if (state > FB_LIVE_STALE)
    {
      cairo_set_dash (face->cr, (double[]){ 3 * line, 2 * line }, 2, 0);
      fb_face_add_box (face, fb_rect_grow (frame, -line / 2), 0);
      fb_face_stroke (face, 0xd63fc8ff, line * 0.75);
      cairo_set_dash (face->cr, NULL, 0, 0);
    }
  if (alarm.state && !self->type->shows_alarm)
    {
      if (fb_live_alarm_is_lit (alarm, face->look))
        {
          fb_face_add_box (face, fb_rect_grow (frame, -line / 2), 0);
          fb_face_stroke (face, fb_alarm_get_colour (alarm.priority), line);
        }
      fb_face_draw_alarm_marker (face, alarm, (FbPoint){ room.x + size / 2, room.y + size / 2 }, size);
    }
  fb_face_draw_state_marker (face, state, (FbPoint){ room.x + room.width - size / 2, room.y + size / 2 },
                             size);
}

void
fb_instrument_draw_still (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look)
{
  FbFace face = begin (self, cr, look);

  draw_part (self, &face, self->type->draw_still);
  cairo_restore (cr);
}

void
fb_instrument_draw_live (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look)
{
  FbFace face = begin (self, cr, look);

  draw_part (self, &face, self->type->draw_live);
  draw_markers (self, &face);
  cairo_restore (cr);
}

static gboolean
is_tinted (const FbInstrument *self)
{
  return !self->type->shows_fill && fb_instrument_is_given (self, FB_COMMON_FILL_BY);
}

gboolean
fb_instrument_is_plain (const FbInstrument *self)
{
  return fb_instrument_is_visible (self) && !is_tinted (self) && !self->settings[FB_COMMON_TURN_BY].binding;
}

static void
draw_in_group (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look)
{
  FbRect room = fb_rect_grow (fb_instrument_get_extents (self), 1);
  FbFace face;

  cairo_save (cr);
  cairo_new_path (cr);
  cairo_rectangle (cr, room.x, room.y, room.width, room.height);
  cairo_clip (cr);
  face = begin (self, cr, look);
  cairo_push_group (cr);
  draw_part (self, &face, self->type->draw_still);
  draw_part (self, &face, self->type->draw_live);
  if (is_tinted (self))
    {
      cairo_set_operator (cr, CAIRO_OPERATOR_ATOP);
      cairo_rectangle (cr, 0, face.height, face.width, -face.height * fb_instrument_get_fill (self));
      fb_face_fill (&face, fb_colour_fade (FILL_COLOUR, 0.5));
      cairo_set_operator (cr, CAIRO_OPERATOR_OVER);
    }
  draw_part (self, &face, draw_markers);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, fb_instrument_is_visible (self) ? 1 : 0.35);
  cairo_restore (cr);
  cairo_restore (cr);
}

void
fb_instrument_draw (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look)
{
  if (fb_instrument_is_visible (self) && !is_tinted (self))
    {
      fb_instrument_draw_still (self, cr, look);
      fb_instrument_draw_live (self, cr, look);
    }
  else if (fb_instrument_is_visible (self) || look->editing)
    draw_in_group (self, cr, look);
}
