#include "engine/tuning/fb-process.h"

#define TONES_PER_DECADE 80
#define N_TIMES 2048

/* At each frequency, the record fades out after so many radians. What comes later adds only noise. */
#define SMOOTH_WINDOW 100
#define ROUGH_WINDOW 30

static double
norm (double complex z)
{
  return creal (z) * creal (z) + cimag (z) * cimag (z);
}

static double complex
invert (double complex z)
{
  return conj (z) / norm (z);
}

static double complex
turn (double angle)
{
  return cos (angle) + I * sin (angle);
}

/* From 1 at half of @x's way to 0 at its end, with no corner. */
static double
fade (double x)
{
  double y = CLAMP (2 - 2 * x, 0, 1);

  return y * y * y * (10 + y * (6 * y - 15));
}

/* The z-transform of the record's increments, in closed form along each straight piece. */
FbTone
fb_process_get_tone (const FbProcess *self, double omega)
{
  const FbStepRecord *record = &self->record;
  double angle = omega * record->step_s;
  double window = 3 * self->onset + (record->is_rough ? ROUGH_WINDOW : SMOOTH_WINDOW) / angle;
  FbTone tone = { omega, .difference = 2 * pow (sin (angle / 2), 2) + I * sin (angle) };
  FbStepSample from = { -1 };
  double complex from_turn = 1;

  for (guint i = 0; (double) from.frame < window && (i < record->samples->len || record->slope != 0); i++)
    {
      gint64 length = 1 + from.frame / 256;
      FbStepSample to =
          i < record->samples->len
              ? g_array_index (record->samples, FbStepSample, i)
              : (FbStepSample){ from.frame + length, from.out, from.pv + record->slope * (double) length };
      double complex to_turn = turn (-angle * (double) (to.frame + 1));
      double complex share = (from_turn - to_turn) * (fade ((double) (from.frame + to.frame) / 2 / window) /
                                                      (double) (to.frame - from.frame));

      tone.pv += share * (to.pv - from.pv);
      tone.out += share * (to.out - from.out);
      from = to;
      from_turn = to_turn;
    }
  tone.pv *= invert (tone.difference);
  tone.out *= invert (tone.difference);
  tone.sum = (1 - tone.difference) * invert (tone.difference);
  return tone;
}

static double
find_frame (const GArray *samples, double level)
{
  for (guint i = 0; i < samples->len; i++)
    if (fabs (g_array_index (samples, FbStepSample, i).pv) >= level)
      return (double) g_array_index (samples, FbStepSample, i).frame;
  return 0;
}

static void
list_tones (FbProcess *self, double n_frames)
{
  int n_tones = (int) (TONES_PER_DECADE * log10 (100 * G_PI * n_frames));
  double complex last = 0;

  for (int i = n_tones; i >= 0; i--)
    {
      FbTone tone =
          fb_process_get_tone (self, G_PI / self->record.step_s * pow (10, -(double) i / TONES_PER_DECADE));
      double complex process = tone.pv * conj (tone.out);

      /* A dead time may turn by whole circles between two tones. */
      tone.is_blurred = i < n_tones && (fabs (carg (process * conj (last))) > 0.4 ||
                                        tone.omega * self->record.step_s * self->onset > 40);
      last = process;
      g_array_append_val (self->tones, tone);
    }
}

FbProcess *
fb_process_new (FbStepRecord record)
{
  FbProcess *self = g_new0 (FbProcess, 1);
  const FbStepSample *last = &g_array_index (record.samples, FbStepSample, record.samples->len - 1);
  double greatest = 0;

  for (guint i = 0; i < record.samples->len; i++)
    greatest = fmax (greatest, fabs (g_array_index (record.samples, FbStepSample, i).pv));
  self->record = record;
  self->sign = copysign (1, last->pv);
  self->gain = record.slope != 0 || record.is_closed ? INFINITY : fabs (last->pv);
  self->onset = find_frame (record.samples, 0.02 * greatest);
  if (record.slope == 0 && !record.is_closed)
    self->rise_s = record.step_s * find_frame (record.samples, 0.63 * self->gain);
  self->tones = g_array_new (FALSE, FALSE, sizeof (FbTone));
  self->series = g_array_new (FALSE, FALSE, sizeof (FbTone));
  list_tones (self, (double) last->frame + 1);
  return self;
}

void
fb_process_free (FbProcess *self)
{
  g_array_unref (self->record.samples);
  g_array_unref (self->tones);
  g_array_unref (self->series);
  g_free (self);
}

/* ---- With a controller, in the very form that the PID algorithm computes ---- */

static double complex
get_pi (const FbProcess *self, const FbTone *tone, const FbPidSettings *pid)
{
  return pid->kp * (1 + (pid->ti > 0 ? self->record.step_s / pid->ti : 0) * tone->sum);
}

static double complex
get_pid (const FbProcess *self, const FbTone *tone, const FbPidSettings *pid)
{
  return get_pi (self, tone, pid) + pid->kp * pid->td * tone->difference *
                                        invert (self->record.step_s + pid->td / pid->n * tone->difference);
}

double complex
fb_process_get_loop (const FbProcess *self, const FbTone *tone, const FbPidSettings *pid)
{
  return get_pid (self, tone, pid) * tone->pv * invert (tone->out);
}

/* By Nyquist's criterion: the loop is stable if its characteristic function, less the integrator, does not
 * wind round 0. */
FbPeaks
fb_process_find_peaks (const FbProcess *self, const FbPidSettings *pid)
{
  const FbPeaks unstable = { INFINITY, INFINITY };
  double complex last = 1;
  FbPeaks squares = { 1, 1 };
  int n_turns = 0;

  if (pid->kp * self->sign < 0)
    return unstable;
  for (guint i = 0; i < self->tones->len; i++)
    {
      const FbTone *tone = &g_array_index (self->tones, FbTone, i);
      double complex fed = get_pid (self, tone, pid) * tone->pv;
      double complex point = (tone->out + fed) * tone->difference;
      double distance = norm (tone->out + fed);

      if (tone->is_blurred && norm (fed) >= norm (tone->out))
        return unstable;
      if (tone->is_blurred)
        distance = pow (sqrt (norm (tone->out)) - sqrt (norm (fed)), 2);
      squares.ms = MAX (squares.ms, norm (tone->out) / distance);
      squares.mt = MAX (squares.mt, norm (fed) / distance);
      if ((cimag (last) < 0) != (cimag (point) < 0) &&
          (cimag (conj (last) * point) > 0) == (cimag (point) < 0) && i > 0)
        n_turns += cimag (point) < 0 ? 1 : -1;
      last = point;
    }
  return n_turns == 0 && creal (last) > 0 ? (FbPeaks){ sqrt (squares.ms), sqrt (squares.mt) } : unstable;
}

void
fb_process_find_margins (const FbProcess *self, const FbPidSettings *pid, FbTuneFigures *figures)
{
  double complex last = fb_process_get_loop (self, &g_array_index (self->tones, FbTone, 0), pid);

  figures->ms = fb_process_find_peaks (self, pid).ms;
  figures->gain_margin = figures->phase_margin = isfinite (figures->ms) ? INFINITY : NAN;
  for (guint i = 1; isfinite (figures->ms) && i < self->tones->len; i++)
    {
      double complex loop = fb_process_get_loop (self, &g_array_index (self->tones, FbTone, i), pid);
      double crossing = creal (loop);

      if (i + 1 < self->tones->len)
        crossing = cimag (last) * cimag (loop) < 0
                       ? creal (last + (loop - last) * cimag (last) / cimag (last - loop))
                       : 0;
      if (crossing < 0 && crossing > -1)
        figures->gain_margin = fmin (figures->gain_margin, -1 / crossing);
      if ((norm (last) > 1) != (norm (loop) > 1))
        {
          double share = (cabs (last) - 1) / (cabs (last) - cabs (loop));

          figures->phase_margin =
              fmin (figures->phase_margin, fabs (carg (-last - (loop - last) * share)) * 180 / G_PI);
        }
      last = loop;
    }
}

/* ---- In time ---- */

void
fb_process_set_horizon (FbProcess *self, double horizon_s)
{
  self->horizon_s = fmax (horizon_s, N_TIMES * self->record.step_s);
  g_array_set_size (self->series, N_TIMES / 2);
  for (int k = 1; k < N_TIMES / 2; k++)
    g_array_index (self->series, FbTone, k) = fb_process_get_tone (self, 2 * G_PI * k / self->horizon_s);
}

/* The inverse Fourier transform, without its factor of 1 / N_TIMES. */
static void
transform (double complex *x)
{
  for (int i = 1, reversed = 0; i < N_TIMES; i++)
    {
      double complex moved = x[i];
      int bit = N_TIMES / 2;

      for (; reversed & bit; bit /= 2)
        reversed ^= bit;
      reversed |= bit;
      if (i < reversed)
        {
          x[i] = x[reversed];
          x[reversed] = moved;
        }
    }
  for (int half = 1; half < N_TIMES; half *= 2)
    {
      double complex step = turn (G_PI / half), twiddle = 1;

      for (int k = 0; k < half; k++, twiddle *= step)
        for (int i = k; i < N_TIMES; i += 2 * half)
          {
            double complex odd = twiddle * x[i + half];

            x[i + half] = x[i] - odd;
            x[i] += odd;
          }
    }
}

/* One transform gives both answers: to the set point as its real part, and to the load, times the gain, as
 * its imaginary part. */
FbPrediction
fb_process_predict (const FbProcess *self, const FbPidSettings *pid)
{
  double interval_s = self->horizon_s / N_TIMES, greatest = 0;
  FbPrediction prediction = { (interval_s - self->record.step_s) / 2 };
  double complex x[N_TIMES] = { 1 }, level = -1;

  for (int k = 1; k < N_TIMES / 2; k++)
    {
      const FbTone *tone = &g_array_index (self->series, FbTone, k);
      double complex load = tone->pv * invert (tone->out + get_pid (self, tone, pid) * tone->pv);
      double complex setpoint = load * get_pi (self, tone, pid);

      x[k] = setpoint + I * pid->kp * load;
      x[N_TIMES - k] = conj (setpoint) + I * pid->kp * conj (load);
    }
  transform (x);
  for (int i = 0; i < N_TIMES; i++)
    {
      level += x[i] / N_TIMES;
      greatest = MAX (greatest, fabs (cimag (level)));
      prediction.setpoint_iae += fabs (creal (level)) * interval_s;
      prediction.load_iae += fabs (cimag (level)) * interval_s;
      if (i < N_TIMES * 0.9 && (fabs (creal (level)) > 0.02 || fabs (cimag (level)) > 0.02 * greatest))
        prediction.settling_s = (i + 1) * interval_s;
    }

  /* The integral of the error is known exactly, also where its tail is beyond the horizon. */
  prediction.setpoint_iae = fmax (prediction.setpoint_iae, pid->ti / fabs (pid->kp) / self->gain);
  prediction.load_iae = fmax (prediction.load_iae, pid->ti) / fabs (pid->kp);
  return prediction;
}
