/* Takes one loop's samples in a test, and gives its figures and its curves. */
#pragma once

#include "engine/tuning/fb-tune.h"

/* The answer to one step or disturbance. */
typedef struct
{
  double start_s;
  double jump;      /* of the error, at its start */
  double peak;      /* of the error, with its sign */
  double over;      /* the furthest that it went to the other side after that */
  double settled_s; /* when the error was last outside the band */
  double end_s;
} FbTransient;

typedef struct
{
  double integrals[3]; /* by FbCriterion */
  double travel;
  gboolean is_bad; /* an error was not a number */

  double last_error, last_change, last_effort, greatest;
  gboolean is_disturbed;
  FbTransient present;
  GArray *transients; /* those before it that may be the worst */
  FbThinner curves[3];
} FbMeter;

typedef struct
{
  gint64 time_us, step_us; /* from the start of the test, and until the next */
  double error;
  double target, measured, effort; /* NAN for none */
} FbMeterSample;

void fb_meter_init (FbMeter *self, gint64 length_us);
void fb_meter_clear (FbMeter *self);
void fb_meter_add (FbMeter *self, const FbMeterSample *sample);

/* Something was done to the plant, so what follows is not an overshoot of what came before. A jump of the
 * error counts as that too. */
void fb_meter_disturb (FbMeter *self);

/* The figures so far. The overshoot and the settling time are the worst of the larger transients. */
FbTuneFigures fb_meter_read (const FbMeter *self);

/* The response has references of its own. */
FbTuneResponse fb_meter_finish (FbMeter *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbMeter, fb_meter_clear)
