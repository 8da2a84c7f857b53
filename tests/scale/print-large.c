/* Prints a large model, for the benchmarks that run the programs. Usage: print-large MODULES. */
#include "tests/scale/fb-large.h"

#include <stdio.h>

int
main (int argc, char **argv)
{
  g_autofree char *text = NULL;

  g_return_val_if_fail (argc == 2, 2);
  text = fb_large_print (FB_LARGE_LOOPS, (int) g_ascii_strtoll (argv[1], NULL, 10));
  return fputs (text, stdout) < 0;
}
