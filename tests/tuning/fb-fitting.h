/* For the tests of fitting: recordings from closed forms, and running a study. */
#pragma once

#include "engine/algorithms/fb-pieces.h"
#include "engine/tuning/fb-fit.h"
#include "tests/engine/fb-rig.h"

#define N_ROWS 300

#define HEATER                                                                                               \
  "var U\n"                                                                                                  \
  "module D Delay in=U\n"                                                                                    \
  "module L Lag in=D.out\n"                                                                                  \
  "module S Sum in1=L.out in2=20 out=Y\n"

typedef struct
{
  double times_s[N_ROWS], input[N_ROWS], output[N_ROWS];
  FbFitColumn drive, match;
  FbFitRequest request;
} Trace;

static inline double
respond_first_order (double t)
{
  return t > 4.3 ? 0.4 * (1 - exp (-(t - 4.3) / 25)) : 0;
}

/* Rows about a second apart. U steps from 0 to 50 in row 20 and to 10 in row 160; Y is 20 plus the answers,
 * plus normal @noise. Returns: (transfer full). */
static inline Trace *
trace_new (double (*respond) (double t), double noise)
{
  Trace *self = g_new0 (Trace, 1);

  for (int row = 0; row < N_ROWS; row++)
    self->times_s[row] = row + round (300 * sin (row)) / 1000;
  for (int row = 0; row < N_ROWS; row++)
    {
      double t = self->times_s[row];

      self->input[row] = row < 20 ? 0 : row < 160 ? 50 : 10;
      self->output[row] = 20 + 50 * respond (t - self->times_s[20]) - 40 * respond (t - self->times_s[160]) +
                          noise * fb_normal_at (7, row);
    }
  self->drive = (FbFitColumn){ "U", self->input };
  self->match = (FbFitColumn){ "Y", self->output };
  self->request = (FbFitRequest){ N_ROWS, self->times_s, 1, 1, &self->drive, &self->match, .n_starts = 4 };
  return self;
}

static inline FbFitResult *
run_study (FbRig *rig, const char *kind, GVariant *request, GError **error)
{
  g_autoptr (FbStudy) study = fb_engine_make_study (fb_rig_get_engine (rig), kind, request);
  g_autoptr (GVariant) answer = fb_study_run (study, NULL, NULL, NULL, error);

  return answer != NULL ? fb_fit_result_decode (answer) : NULL;
}

/* @varied is like "L.k=0:1 L.tau=1:100". Returns a floating reference. */
static inline GVariant *
make_request (FbFitRequest request, const char *varied)
{
  g_auto (GStrv) words = g_strsplit (varied, " ", -1);
  g_autoptr (GArray) ranges = fb_ranges_new ();

  for (char **word = words; *word != NULL; word++)
    g_assert_true (fb_ranges_parse (ranges, *word, NULL));
  request.ranges = ranges;
  return fb_fit_request_encode (&request);
}

static inline FbFitResult *
fit_rig (FbRig *rig, FbFitRequest request, const char *varied)
{
  g_autoptr (GError) error = NULL;
  FbFitResult *result = run_study (rig, FB_STUDY_FIT, make_request (request, varied), &error);

  g_assert_no_error (error);
  return result;
}

static inline FbFitResult *
fit (const char *script, FbFitRequest request, const char *varied)
{
  g_autoptr (FbRig) rig = fb_rig_new (script);

  return fit_rig (rig, request, varied);
}

#define COEFFICIENT(result, i) g_array_index ((result)->coefficients, FbFitCoefficient, i)
#define MATCH(result, i) g_array_index ((result)->matches, FbFitMatch, i)
#define WARNING(result, i) g_array_index ((result)->warnings, FbFitWarning, i)

#define assert_found(result, i, wanted, tolerance)                                                           \
  g_assert_cmpfloat_with_epsilon (COEFFICIENT (result, i).value, wanted, tolerance)
#define assert_no_warning(result)                                                                            \
  g_assert_cmpstr ((result)->warnings->len > 0 ? WARNING (result, 0).text : NULL, ==, NULL)
