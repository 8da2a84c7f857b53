/* How knobs and sliders are worked. A drag moves the value from where it is, so that a stray click cannot
 * make it jump. */
#include "widgets-lib/instruments/hard/fb-hardware.h"

#define STEP FB_SCALE_NEXT
#define LEAST_DRAG 3

static double
get_span (const FbInstrument *self)
{
  return fb_instrument_get_number (self, FB_SCALE_HIGH) - fb_instrument_get_number (self, FB_SCALE_LOW);
}

static double
get_step (const FbInstrument *self)
{
  double step = fb_instrument_get_number (self, STEP), span = fabs (get_span (self));

  return MAX (step > 0 ? step : span > 0 ? pow (10, floor (log10 (span / 100) + 0.5)) : 1, 1e-12);
}

int
fb_hardware_count_decimals (const FbInstrument *self)
{
  double step = get_step (self);
  int decimals = 0;

  for (; decimals < 12 && fabs (step - round (step)) > step * 1e-9; decimals++)
    step *= 10;
  return decimals;
}

FbOperation
fb_hardware_ask (const FbInstrument *self, int property, double value)
{
  double low = fb_instrument_get_number (self, FB_SCALE_LOW),
         high = fb_instrument_get_number (self, FB_SCALE_HIGH);

  return (FbOperation){ FB_OPERATION_ASK, property, value, MIN (low, high), MAX (low, high) };
}

static double
limit (const FbInstrument *self, double value)
{
  FbOperation range = fb_hardware_ask (self, FB_SCALE_VALUE, value);

  return CLAMP (value, range.low, range.high);
}

/* The second rounding makes three steps of 0.1 the 0.3 that a person would type. */
static double
settle (const FbInstrument *self, double value)
{
  double step = get_step (self), power = pow (10, fb_hardware_count_decimals (self));

  return limit (self, round (round (value / step) * step * power) / power + 0.0);
}

gboolean
fb_hardware_get_drag (const FbInstrument *self, double *value, double *fraction)
{
  const FbGesture *gesture = fb_instrument_get_gesture (self);

  if (!gesture->dragged || get_span (self) == 0)
    return FALSE;
  *value = settle (self, gesture->value);
  *fraction = (*value - fb_instrument_get_number (self, FB_SCALE_LOW)) / get_span (self);
  return TRUE;
}

FbOperation
fb_hardware_adjust (const FbInstrument *self, FbTouch touch, FbGesture *gesture, double travel)
{
  double value = fb_instrument_get_number (self, FB_SCALE_VALUE);
  FbGesture before = *gesture;

  switch (touch.kind)
    {
    case FB_TOUCH_PRESS:
      *gesture = (FbGesture){ .held = 1, .point = touch.point, .value = value };
      break;
    case FB_TOUCH_DRAG:
      if (gesture->held && !isnan (gesture->value) &&
          (gesture->dragged || fb_point_distance (touch.point, gesture->point) >= LEAST_DRAG))
        *gesture = (FbGesture){ .held = 1,
                                .dragged = TRUE,
                                .point = touch.point,
                                .value = limit (self, gesture->value + travel * get_span (self)) };
      break;
    case FB_TOUCH_RELEASE:
      *gesture = (FbGesture){ 0 };
      if (before.dragged)
        return (FbOperation){ FB_OPERATION_WRITE, FB_SCALE_VALUE, settle (self, before.value) };
      if (before.held)
        return fb_hardware_ask (self, FB_SCALE_VALUE, value);
      break;
    case FB_TOUCH_KEY_PRESS:
      return fb_hardware_ask (self, FB_SCALE_VALUE, value);
    case FB_TOUCH_STEP:
      if (!isnan (value))
        return (
            FbOperation){ FB_OPERATION_WRITE, FB_SCALE_VALUE,
                          settle (self, value + touch.steps * copysign (get_step (self), get_span (self))) };
      break;
    default:
      break;
    }
  return (FbOperation){ FB_OPERATION_NONE };
}
