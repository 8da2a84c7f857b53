/* Routines of the classic form, with a Value of their own. */
#include <flyball-sdk.h>

typedef union
{
  float real;
  int integer;
  int boolean;
} Value;

/* Inputs in and hold; outputs sum and count; coefficients gain and last, which it uses as memory. */
static void
accumulate (Value *base, long *index)
{
  if (!base[index[1]].boolean)
    {
      base[index[2]].real += base[index[4]].real * base[index[0]].real;
      base[index[3]].integer += base[index[0]].real != base[index[5]].real;
    }
  base[index[5]].real = base[index[0]].real;
}

/* Not in the routine's order, which goes by role. */
static const FbPort tally_ports[] = {
  { FB_COEFFICIENT, "gain", "Weight of the input", .preset = 1 },
  { FB_OUTPUT, "sum", "Sum so far", .preset = 10 },
  { FB_INPUT, "in", "Signal to add" },
  { FB_COEFFICIENT, "last", "Input of the step before" },
  { FB_INPUT, "hold", "Stops the sum", FB_BOOL },
  { FB_OUTPUT, "changes", "How often the input has changed", FB_INT },
};

FB_DEFINE_CLASSIC (tally, accumulate, .name = "Tally", .group = "Classic", .summary = "Running sum",
                   .help = "Adds its input at each step.", .equation = "sum += gain·in");

static const FbAlgorithm *const algorithms[] = { &fb_algorithm_tally, NULL };

FB_DEFINE_LIBRARY (.name = "Classic", .author = "Flyball", .version = "1", .algorithms = algorithms);
