#include "tests/scale/fb-large.h"

#include "tests/engine/fb-timing.h"

#include <glib/gstdio.h>
#include <stdlib.h>

#define N_GAINS 1000

const char *
fb_large_get_name (FbLargeShape shape)
{
  static const char *const names[] = { "loops", "instances", "chain", "ring", "algebraic" };

  return names[shape];
}

static void
print_loops (GString *text, int n_loops)
{
  for (int i = 0; i < n_loops; i++)
    {
#define SPREAD(prime) ((double) (i * (prime) % 101) / 101)
      g_string_append_printf (text,
                              "module E%d Subtract a=%.17g b=B%d.out\n"
                              "module C%d PID sp=E%d.out kp=%.17g ti=%.17g low=-3 high=%.17g\n"
                              "module G%d Gain in=C%d.out k=%.17g\n"
                              "module A%d Lag in=G%d.out tau=%.17g\n"
                              "module B%d Lag in=A%d.out tau=%.17g\n",
                              i, 1 + SPREAD (37), i, i, i, 0.5 + SPREAD (11), 4 + SPREAD (13), 2 + SPREAD (7),
                              i, i, 1 + SPREAD (17), i, i, 1 + SPREAD (19), i, i, 2 + SPREAD (23));
    }
}

static void
print_instances (GString *text, int n_loops)
{
  g_string_append (text,
                   "composite LOOP\nvar LOOP/sp port=input\nvar LOOP/kp port=parameter value=1\n"
                   "var LOOP/pv port=output\nmodule LOOP/E Subtract a=sp b=pv\n"
                   "module LOOP/C PID sp=E.out kp=kp\nmodule LOOP/G Gain in=C.out\n"
                   "module LOOP/A Lag in=G.out\nmodule LOOP/B Lag in=A.out out=pv\nmodule L0 LOOP sp=1\n");
  for (int i = 1; i < n_loops - N_GAINS / 5; i++)
    g_string_append_printf (text, "module L%d LOOP sp=L%d.pv kp=0.5\n", i, i - 1);
  for (int i = 0; i < N_GAINS; i++)
    g_string_append_printf (text, "module G%d Gain in=L%d.pv\n", i, i);
}

/* Gains and subtractions in turn, which hand on what they get. */
static void
print_chain (GString *text, FbLargeShape shape, int n_pairs)
{
  if (shape == FB_LARGE_CHAIN)
    g_string_append (text, "module BACK Sine\n");
  else
    g_string_append_printf (text, "module BACK %s in=S%d.out k=0.001\n",
                            shape == FB_LARGE_RING ? "Lag" : "Gain", n_pairs);
  g_string_append (text, "module S0 Subtract a=1 b=BACK.out\n");
  for (int i = 0; i < n_pairs; i++)
    g_string_append_printf (text, "module G%d Gain in=S%d.out k=-1\nmodule S%d Subtract a=0 b=G%d.out\n", i,
                            i, i + 1, i);
}

char *
fb_large_print (FbLargeShape shape, int n_modules)
{
  GString *text = g_string_new ("option step=10ms\n");

  if (shape == FB_LARGE_LOOPS)
    print_loops (text, n_modules / 5);
  else if (shape == FB_LARGE_INSTANCES)
    print_instances (text, n_modules / 5);
  else
    print_chain (text, shape, n_modules / 2 - 1);
  return g_string_free (text, FALSE);
}

char *
fb_large_make_folder (void)
{
  g_autoptr (GError) error = NULL;
  char *path = g_dir_make_tmp ("flyball-scale-XXXXXX", &error);

  if (path == NULL)
    g_error ("%s", error->message);
  return path;
}

void
fb_large_remove_folder (char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder));)
    {
      g_autofree char *file = g_build_filename (path, name, NULL);

      g_remove (file);
    }
  g_rmdir (path);
  g_free (path);
}

double
fb_large_find_median (double *values, int n)
{
  qsort (values, (size_t) n, sizeof (double), fb_compare_doubles);
  return values[n / 2];
}
