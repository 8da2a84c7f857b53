/* One-click tuning against the SIMC rule (Skogestad, J. Process Control 13, 2003). Robustness is computed
 * from the transfer functions, and the IAE by blocks in the plant. It prints the rows of docs/tuning.md. */
#include "tests/tuning/fb-tuner.h"

#include <complex.h>

typedef struct
{
  const char *name, *num, *den;
  double delay, step;

  /* Reduced by the half rule, with a gain of 1. A first lag of 0 is an integrator; a second makes it a PID.
   */
  double lag, second_lag, dead_time;
  double shortfall; /* the share by which the tuning may lose */
} Process;

typedef struct
{
  double kp, ti, td;
} Pid;

static const Process processes[] = {
  { "lag-dominant", "1", "20 1", 1, 0.04, 20, 0, 1 },
  { "balanced", "1", "1 1", 1, 0.04, 1, 0, 1 },
  { "delay-dominant", "1", "1 1", 10, 0.1, 1, 0, 10 },
  { "integrating", "1", "1 0", 1, 0.04, 0, 0, 1 },
  { "integrating-with-lags", "1", "1 2 1 0", 0, 0.02, 0, 1.5, 0.5 },
  { "integrating-with-lags-pi", "1", "1 2 1 0", 0, 0.05, 0, 0, 1.5, 0.01 },
  { "inverse-response", "-2 1", "1 3 3 1", 0, 0.05, 1.5, 0, 3.5 },
  { "high-order", "1", "1 4 6 4 1", 0, 0.05, 1.5, 0, 2.5 },
  { "spread-lags", "1", "0.000064 0.00998400 0.25792 1.248 1", 0, 0.005, 1.1, 0, 0.148 },
  { "two-equal-lags", "1", "1 2 1", 1, 0.04, 1, 1, 1 },
  { "slow-and-quick-lag", "1", "40 22 1", 1, 0.04, 20, 2, 1 },
};

/* With the closed loop's time constant equal to the dead time, and turned from the series form to the ISA
 * form. */
static Pid
apply_simc (const Process *process)
{
  double kp = (process->lag > 0 ? process->lag : 1) / (2 * process->dead_time);
  double ti = fmin (process->lag > 0 ? process->lag : INFINITY, 8 * process->dead_time);
  double factor = 1 + process->second_lag / ti;

  return (Pid){ kp * factor, ti * factor, process->second_lag / factor };
}

static double complex
evaluate (const char *polynomial, double complex s)
{
  double complex sum = 0;

  for (char *rest = (char *) polynomial; *rest != '\0';)
    sum = sum * s + g_ascii_strtod (rest, &rest);
  return sum;
}

/* Holding the output for a step is half a step of dead time. */
static FbTuneFigures
compute_margins (const Process *process, Pid pid)
{
  FbTuneFigures figures = { .ms = 1, .gain_margin = NAN, .phase_margin = NAN };
  double h = process->step;

  for (int i = 0; i < 20000; i++)
    {
      double complex s = I / h * pow (10, -5 + i / 4000.0), back = cexp (-s * h);
      double complex control = pid.kp * (1 + h / pid.ti * back / (1 - back) +
                                         pid.td * (1 - back) / (h + pid.td / 10 * (1 - back)));
      double complex loop = control * evaluate (process->num, s) / evaluate (process->den, s) *
                            cexp (-s * (process->delay + h / 2));

      figures.ms = fmax (figures.ms, 1 / cabs (1 + loop));
      if (isnan (figures.phase_margin) && cabs (loop) < 1)
        figures.phase_margin = 180 + carg (loop) * 180 / G_PI;
      if (isnan (figures.gain_margin) && cabs (loop) < 1 && cimag (loop) > 0)
        figures.gain_margin = 1 / cabs (loop);
    }
  return figures;
}

static FbRig *
make_plant (const Process *process, Pid pid)
{
  FbRig *rig = fb_rig_new ("var SP flags=operator\nvar LOAD flags=operator");

  fb_rig_do (
      rig,
      "option step=%g\nmodule C PID sp=SP pv=Y kp=%.17g ti=%.17g td=%.17g\nmodule U Sum in1=C.out in2=LOAD\n"
      "module P TransferFunction in=U.out num=\"%s\" den=\"%s\"\n"
      "module E Sum in1=SP in2=Y k2=-1\nmodule SIZE Abs in=E.out\nmodule IAE Integrator in=SIZE.out\n"
      "module D %s in=P.out out=Y %s=%g",
      process->step, pid.kp, pid.ti, pid.td, process->num, process->den,
      process->delay > 0 ? "Delay" : "Gain", process->delay > 0 ? "time" : "k",
      process->delay > 0 ? process->delay : 1);
  return rig;
}

static double
measure_iae (const Process *process, Pid pid, const char *stepped)
{
  g_autoptr (FbRig) rig = make_plant (process, pid);

  fb_rig_do (rig, "write %s 1\nadvance %g", stepped, 200 * process->dead_time);
  return fb_rig_get (rig, "IAE.out");
}

static void
assert_margins (const FbTuneFigures *measured, FbTuneFigures theory)
{
  g_assert_cmpfloat_with_epsilon (measured->ms / theory.ms, 1, 0.003);
  g_assert_cmpfloat_with_epsilon (measured->gain_margin / theory.gain_margin, 1, 0.02);
  g_assert_cmpfloat_with_epsilon (measured->phase_margin, theory.phase_margin, 0.3);
}

typedef struct
{
  FbTuneFigures margins;
  double setpoint, load; /* IAE */
} Score;

static Score
score (const Process *process, Pid pid)
{
  return (Score){ compute_margins (process, pid), measure_iae (process, pid, "SP"),
                  measure_iae (process, pid, "LOAD") };
}

static double
get_saving (Score rule, Score tuned)
{
  return 1 - (tuned.setpoint / rule.setpoint + tuned.load / rule.load) / 2;
}

/* From the rule's settings. @saving is in the tuning's own test. */
static Score
tune (const Process *process, double speed, Score rule, double *saving)
{
  Pid simc = apply_simc (process);
  g_autoptr (FbRig) rig = make_plant (process, simc);
  g_autoptr (FbTuneResult) result = fb_tune_pid (rig, "C", speed, FB_PID_AS_IT_IS);
  Pid tuned = { result->after.values[0], result->after.values[1], result->after.values[2] };
  Score found = score (process, tuned);

  g_assert_true ((tuned.td > 0) == (simc.td > 0));
  g_assert_cmpfloat (found.margins.ms, <=, fb_tune_get_ms_limit (speed));
  assert_margins (&result->before.responses[0].figures, rule.margins);
  assert_margins (&result->after.responses[0].figures, found.margins);
  *saving = 1 - result->after.cost / result->before.cost;
  return found;
}

static void
test_process (gconstpointer data)
{
  const Process *process = data;
  double saving;
  Score rule = score (process, apply_simc (process));
  Score found = tune (process, fb_tune_get_speed (rule.margins.ms), rule, &saving);

  g_test_message ("| %s | %s | %.3f, %.3f | %#.3g, %#.3g | %#.3g, %#.3g | %.1f %% |", process->name,
                  process->second_lag > 0 ? "PID" : "PI", rule.margins.ms, found.margins.ms, rule.setpoint,
                  found.setpoint, rule.load, found.load, 100 * get_saving (rule, found));
  g_assert_cmpfloat (found.margins.ms, <=, rule.margins.ms);
  g_assert_cmpfloat (get_saving (rule, found), >, -process->shortfall);
  g_assert_cmpfloat (saving, >, -process->shortfall);
  if (g_test_thorough ())
    {
      found = tune (process, FB_TUNE_USUAL_SPEED, rule, &saving);
      g_test_message ("| At the usual setting | %.3f | %.1f %% |", found.margins.ms,
                      100 * get_saving (rule, found));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (processes); i++)
    {
      g_autofree char *path = g_strconcat ("/textbook/", processes[i].name, NULL);

      g_test_add_data_func (path, &processes[i], test_process);
    }
  return g_test_run ();
}
