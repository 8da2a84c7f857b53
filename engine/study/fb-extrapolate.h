/* Where a sequence of vectors is going, by minimal polynomial extrapolation. */
#pragma once

#include <glib.h>

/* @steps holds @n_steps successive differences of the sequence, each of @n numbers that are good to @noise.
 * If they are a sum of up to three modes that all decay, this sets @rest to the sum of all the steps to come.
 * A ramp, a cycle, growth and anything less regular give FALSE. */
gboolean fb_extrapolate (const double *steps, int n_steps, size_t n, double noise, double *rest);
