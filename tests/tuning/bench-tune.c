/* How long a single loop takes to tune. */
#include "tests/tuning/fb-tuner.h"

#define TARGET_S 2

static gboolean
measure (FbRig *rig, const char *what, const char *kind, GVariant *request)
{
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (FbTuneResult) result = fb_tune_try (rig, kind, request, NULL);
  double seconds = (double) (g_get_monotonic_time () - start_us) / 1e6;

  g_print ("%-40s %6.2f s for %4u trials; target %d s\n", what, seconds, result->n_trials, TARGET_S);
  return seconds < TARGET_S;
}

int
main (void)
{
  g_autoptr (FbRig) rig =
      fb_rig_new ("var SP value=50 flags=operator\nvar LOAD flags=operator\n"
                  "module C PID sp=SP pv=Y kp=0.3 ti=60 low=0 high=100\n"
                  "module U Sum in1=C.out in2=LOAD\nmodule V Lag in=U.out tau=5\n"
                  "module P Lag in=V.out k=2 tau=60\nmodule D Delay in=P.out time=8 out=Y\n"
                  "advance 30min");
  const FbTuneLoop loop = { "Y", "SP", "C.out", 1, INFINITY, INFINITY };
  g_autoptr (GArray) ranges = fb_ranges_new ();
  FbTuneRequest request = {
    ranges, &loop, 1, FB_CRITERION_IAE, "write SP 55\nadvance 5min\nwrite LOAD 5\nadvance 5min", 1
  };
  gboolean is_met;

  fb_ranges_add (ranges, "C.kp", 0.05, 20);
  fb_ranges_add (ranges, "C.ti", 2, 500);
  is_met = measure (rig, "One click, PI", FB_STUDY_TUNE_PID,
                    fb_tune_pid_request_encode (&(FbTunePidRequest){ "C", 0.5, FB_PID_PI, 1 }));
  is_met &= measure (rig, "One click, PID", FB_STUDY_TUNE_PID,
                     fb_tune_pid_request_encode (&(FbTunePidRequest){ "C", 0.5, FB_PID_PID, 1 }));
  is_met &= measure (rig, "Two coefficients, by a test of 10 min", FB_STUDY_TUNE,
                     fb_tune_request_encode (&request));
  return !is_met;
}
