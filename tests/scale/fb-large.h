/* Models of any size, and what the benchmarks of scale share. */
#pragma once

#include <glib.h>

typedef enum
{
  FB_LARGE_LOOPS,     /* control loops of five modules each, as in yardstick.c */
  FB_LARGE_INSTANCES, /* such loops in cascade, each an instance of a composite */
  FB_LARGE_CHAIN,     /* each module waits for the one before */
  FB_LARGE_RING,      /* that chain, closed through a Lag */
  FB_LARGE_ALGEBRAIC, /* that chain, closed directly */
  FB_N_LARGE_SHAPES
} FbLargeShape;

const char *fb_large_get_name (FbLargeShape shape);

/* Every shape has the Gains G0 to G999. Returns: (transfer full). */
char *fb_large_print (FbLargeShape shape, int n_modules);

/* A new temporary folder; removing it takes its files too, and frees the path. */
char *fb_large_make_folder (void);
void fb_large_remove_folder (char *path);

/* Sorts @values. */
double fb_large_find_median (double *values, int n);
