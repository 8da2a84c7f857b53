/* The rules that hold for every control. */
#include "widgets-lib/instruments/fb-instrument-private.h"

int
fb_gesture_click (FbGesture *gesture, FbTouch touch, int part)
{
  int held = gesture->held;

  switch (touch.kind)
    {
    case FB_TOUCH_PRESS:
    case FB_TOUCH_KEY_PRESS:
      gesture->held = part;
      return 0;
    case FB_TOUCH_RELEASE:
    case FB_TOUCH_KEY_RELEASE:
      gesture->held = 0;
      return held == part ? part : 0;
    case FB_TOUCH_CANCEL:
      gesture->held = 0;
      return 0;
    default:
      return 0;
    }
}

gboolean
fb_gesture_click_face (FbGesture *gesture, FbTouch touch, const FbFace *face)
{
  return fb_gesture_click (gesture, touch,
                           touch.kind >= FB_TOUCH_KEY_PRESS ||
                               fb_rect_contains (fb_face_get_box (face), touch.point));
}

gboolean
fb_instrument_is_operable (const FbInstrument *self)
{
  return fb_instrument_is_visible (self) &&
         (self->type->operate || self->settings[FB_COMMON_FACEPLATE].binding);
}

static FbOperation
open_faceplate (FbInstrument *self, const FbFace *face, FbTouch touch)
{
  if (fb_gesture_click_face (&self->gesture, touch, face))
    return (FbOperation){ FB_OPERATION_OPEN_FACEPLATE, FB_COMMON_FACEPLATE };
  return (FbOperation){ FB_OPERATION_NONE };
}

FbOperation
fb_instrument_operate (FbInstrument *self, FbTouch touch)
{
  FbFace face = fb_instrument_get_blank_face (self);
  FbOperation operation;
  const FbSetting *target;

  /* One that vanishes while it is held must still let go. */
  if (!fb_instrument_is_visible (self))
    touch.kind = FB_TOUCH_CANCEL;

  operation = self->type->operate ? self->type->operate (self, &face, touch, &self->gesture)
                                  : open_faceplate (self, &face, touch);
  if (touch.kind == FB_TOUCH_CANCEL)
    self->gesture = (FbGesture){ 0 };
  fb_instrument_touch (self);

  target = &self->settings[operation.property];
  if (operation.kind == FB_OPERATION_NONE || !target->binding || target->state == FB_LIVE_BROKEN)
    return (FbOperation){ FB_OPERATION_NONE };

  /* A button cannot be held while a question is answered, so it is pulsed once it has been released. */
  operation.confirm = fb_instrument_is_on (self, FB_COMMON_CONFIRM) && operation.kind <= FB_OPERATION_ASK;
  if (operation.confirm && operation.kind == FB_OPERATION_PRESS)
    return (FbOperation){ FB_OPERATION_NONE };
  if (operation.confirm && operation.kind == FB_OPERATION_LIFT)
    {
      gboolean meant =
          touch.kind == FB_TOUCH_KEY_RELEASE ||
          (touch.kind == FB_TOUCH_RELEASE && fb_rect_contains (fb_face_get_box (&face), touch.point));

      operation.kind = meant ? FB_OPERATION_PULSE : FB_OPERATION_NONE;
    }
  return operation;
}
