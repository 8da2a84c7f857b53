/* An instrument on a panel: values in, Cairo out. It knows no GTK, session or engine.
 *
 * Its owner sets the properties as text, watches what the bindings name, and feeds their values in. Touches
 * come out as operations for the owner to carry out, so a control shows only what the engine reports.
 * A property is known by its index: from 0 for the type's own, or FB_COMMON_. */
#pragma once

#include "widgets-lib/fb-pen.h"
#include "widgets-lib/instruments/fb-instrument-type.h"

/* From best to worst. An instrument is marked with the worst state of its bindings. */
typedef enum
{
  FB_LIVE_GOOD,
  FB_LIVE_OVERRIDDEN,
  FB_LIVE_DISABLED,
  FB_LIVE_STALE,  /* also before the first value */
  FB_LIVE_BAD,    /* also any value that is not finite */
  FB_LIVE_BROKEN, /* the binding names nothing */
} FbLiveState;

/* The live value of an alarm is a sum of these. */
enum
{
  FB_LIVE_ALARM_ACTIVE = 1,
  FB_LIVE_ALARM_UNACKNOWLEDGED = 2,
  FB_LIVE_ALARM_SHELVED = 4,
  FB_LIVE_ALARM_SUPPRESSED = 8,
  FB_LIVE_ALARM_FIRST_OUT = 16,
};

typedef struct
{
  guint state;
  int priority; /* 1 (urgent) to 4 (notice) */
} FbLiveAlarm;

/* It has the presets, and the type's size at 0,0. */
FbInstrument *fb_instrument_new (const FbInstrumentType *type);
void fb_instrument_free (FbInstrument *self);
const FbInstrumentType *fb_instrument_get_descriptor (const FbInstrument *self);

/* NULL brings back the preset. A refused text changes nothing. */
gboolean fb_instrument_set (FbInstrument *self, const char *key, const char *text, GError **error);

/* @box is in the panel's units, and is turned clockwise about its centre. */
void fb_instrument_place (FbInstrument *self, FbRect box, double angle_deg);

/* All that it may draw on, in the panel's units. */
FbRect fb_instrument_get_extents (const FbInstrument *self);

/* From the panel's coordinates to the face's, and back. */
FbPoint fb_instrument_to_face (const FbInstrument *self, FbPoint point);
FbPoint fb_instrument_from_face (const FbInstrument *self, FbPoint point);
FbInstrumentSize fb_instrument_get_face_size (const FbInstrument *self);

/* Whether it is visible, and under @point of the panel. */
gboolean fb_instrument_contains (const FbInstrument *self, FbPoint point);

/* Feeding */

/* What the property names, without the @; or NULL. */
const char *fb_instrument_get_binding (const FbInstrument *self, int index);

/* That of the module which it follows, or NULL. It decides which ports are bound. */
void fb_instrument_set_algorithm (FbInstrument *self, const char *algorithm);

/* For any binding: a module, panel or trend has a state, though no value. */
void fb_instrument_set_live (FbInstrument *self, int index, double value, FbLiveState state);
void fb_instrument_set_priority (FbInstrument *self, int index, int priority);

/* The past: one pen for a signal with `past`, or those of a trend. The array is copied and the pens are
 * borrowed. Such an instrument is redrawn when the look's clock moves. */
void fb_instrument_set_pens (FbInstrument *self, int index, FbPen *const *pens, int n_pens);

/* Reading */

const char *fb_instrument_get_text (const FbInstrument *self, int index); /* never NULL */

/* A number, a switch, the index of a choice, or a live value. NAN if there is none or it is not finite. */
double fb_instrument_get_number (const FbInstrument *self, int index);
gboolean fb_instrument_is_on (const FbInstrument *self, int index);    /* a number, and not 0 */
gboolean fb_instrument_is_given (const FbInstrument *self, int index); /* bound, or not empty */

/* Where the number @index is between the numbers @low and @high, held to 0 to 1. 0 if there is none. */
double fb_instrument_get_fraction (const FbInstrument *self, int index, int low, int high);

/* FB_COMMON_COLOUR and FB_COMMON_LABEL give what is in force, which may follow a variable. */
FbColour fb_instrument_get_colour (const FbInstrument *self, int index, FbColour otherwise);
const char *fb_instrument_get_label (const FbInstrument *self);
double fb_instrument_get_fill (const FbInstrument *self); /* 0 to 1; NAN if it follows nothing */

typedef struct
{
  double from;
  char *word;
  FbColour colour;
} FbInstrumentStep;

const FbInstrumentStep *fb_instrument_get_steps (const FbInstrument *self, int index, int *n_steps);
const FbPoint *fb_instrument_get_points (const FbInstrument *self, int index, int *n_points);
cairo_surface_t *fb_instrument_get_image (const FbInstrument *self, int index); /* or NULL */
FbPen *const *fb_instrument_get_pens (const FbInstrument *self, int index, int *n_pens);
const FbSeries *fb_instrument_get_series (const FbInstrument *self, int index); /* or NULL */
FbLiveAlarm fb_instrument_get_alarm (const FbInstrument *self, int index);
FbLiveState fb_instrument_get_state (const FbInstrument *self, int index);
FbLiveState fb_instrument_get_worst_state (const FbInstrument *self);
const FbGesture *fb_instrument_get_gesture (const FbInstrument *self);

/* Whether an alarm of it is unacknowledged, so that the look's `blink` must be kept going. */
gboolean fb_instrument_is_blinking (const FbInstrument *self);

/* Something that its type has worked out, which is dropped when a property or the size changes. */
gpointer fb_instrument_get_memo (const FbInstrument *self);
void fb_instrument_set_memo (const FbInstrument *self, gpointer memo, GDestroyNotify destroy);

/* Drawing and operating */

/* Draws all of it as vectors, in the panel's coordinates. A screen is quicker through FbPanelPicture. */
void fb_instrument_draw (const FbInstrument *self, cairo_t *cr, const FbPanelLook *look);

/* Whether a touch can do anything, so that it should take the focus. */
gboolean fb_instrument_is_operable (const FbInstrument *self);

/* @touch is in the face's coordinates. After a press, send the drags and the release or a cancel, wherever
 * the pointer is. Send a cancel too when the focus leaves it, which closes a guard. */
FbOperation fb_instrument_operate (FbInstrument *self, FbTouch touch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbInstrument, fb_instrument_free)
