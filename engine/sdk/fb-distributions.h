/* Kernel services: distributions. docs/random.md lists their names and arguments.
 *
 * Threads and errors are marked as in fb-kernel.h. Each draw takes one number from the module's own stream,
 * whatever the distribution. Nothing marked [frame] allocates. */
#pragma once

#include "fb-kernel.h"

#define FB_MAX_DIST_ARGUMENTS 128

/* It holds only doubles, so keep it in saved memory, or in the config if it never changes. Zeroed, it is not
 * loaded. */
typedef struct
{
  double family, n_arguments;
  double arguments[FB_MAX_DIST_ARGUMENTS];
} FbDistribution;

/* [frame] Loads the distribution @name, in place of what @distribution held. An error leaves that alone.
 * FB_NO_SUCH_NAME, FB_BAD_ARGUMENT. */
bool fb_dist_distribution_load (FbProcessTurn *turn, FbDistribution *distribution, const char *name,
                                const double *arguments, int n_arguments);

/* [control] Loads what the option number @option holds, such as "exponential 5min". @name is the option's.
 * Returns false, having refused, if that is no distribution. */
bool fb_dist_option_load (FbSetup *setup, int option, const char *name, FbDistribution *distribution);

/* [frame] A finite value, or 0 after an error. FB_STALE_HANDLE if @distribution is not loaded. */
double fb_dist_distribution_draw (FbProcessTurn *turn, const FbDistribution *distribution);

/* [frame] FB_STALE_HANDLE if it is not loaded. */
bool fb_dist_distribution_unload (FbProcessTurn *turn, FbDistribution *distribution);

/* [frame] Draws without loading, for arguments that change or a table of any length. It gives 0 after an
 * error. FB_NO_SUCH_NAME, FB_BAD_ARGUMENT. */
double fb_dist_named_draw (FbProcessTurn *turn, const char *name, const double *arguments, int n_arguments);

/* [frame] Uniform between 0 and 1, and never either. No errors. */
double fb_dist_uniform_draw (FbProcessTurn *turn);

/* [frame] For `output`, which has no turn: the value that belongs to @index in the stream @stream, from
 * fb_setup_stream(). The same index gives the same value. It is NAN, and so a fault, if @distribution is not
 * loaded. */
double fb_dist_indexed_draw (const FbDistribution *distribution, uint64_t stream, int64_t index);
