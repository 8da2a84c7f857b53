#include "engine/algorithms/fb-registry.h"

/* In the palette's order. Each is the first argument of an FB_DEFINE_ macro. */
/* clang-format off */
#define ALGORITHMS(X) \
  X (pid) \
  X (station) \
  X (setpoint_ramp) \
  X (ratio) \
  X (split_range) \
  X (low_select) \
  X (high_select) \
  X (step_controller) \
  X (constant) \
  X (step) \
  X (ramp) \
  X (pulse) \
  X (sine) \
  X (square) \
  X (noise) \
  X (prbs) \
  X (time_table) \
  X (clock) \
  X (lag) \
  X (integrator) \
  X (delay) \
  X (lead_lag) \
  X (second_order) \
  X (transfer_function) \
  X (unit_delay) \
  X (equations) \
  X (state_space) \
  X (washout) \
  X (moving_average) \
  X (transport) \
  X (sample_hold) \
  X (peak_hold) \
  X (totaliser) \
  X (backlash) \
  X (stiction) \
  X (gain) \
  X (sum) \
  X (subtract) \
  X (product) \
  X (divide) \
  X (abs) \
  X (root) \
  X (power) \
  X (exp) \
  X (log) \
  X (trig) \
  X (polynomial) \
  X (curve) \
  X (table) \
  X (expression) \
  X (scale) \
  X (quantiser) \
  X (to_int) \
  X (to_bool) \
  X (to_real) \
  X (limit) \
  X (rate_limit) \
  X (dead_band) \
  X (min) \
  X (max) \
  X (median) \
  X (switch) \
  X (multiplexer) \
  X (and) \
  X (or) \
  X (xor) \
  X (not) \
  X (above) \
  X (below) \
  X (within) \
  X (compare) \
  X (latch) \
  X (on_delay) \
  X (off_delay) \
  X (one_shot) \
  X (edge) \
  X (counter) \
  X (vote) \
  X (first_out) \
  X (sequencer) \
  X (motor) \
  X (motor_valve) \
  X (control_valve) \
  X (transmitter) \
  X (random) \
  X (arrivals) \
  X (queue) \
  X (failure) \
  X (boundary) \
  X (node) \
  X (branch) \
  X (pipe) \
  X (valve) \
  X (hand_valve) \
  X (check_valve) \
  X (relief_valve) \
  X (leak) \
  X (pump) \
  X (fan) \
  X (tank) \
  X (closed_tank) \
  X (heater) \
  X (heat_exchanger) \
  X (volume) \
  X (drum) \
  X (turbine) \
  X (steam_pt) \
  X (steam_ph) \
  X (saturation_p) \
  X (saturation_t)
/* clang-format on */

#define DECLARE(id) extern const FbAlgorithm fb_algorithm_##id;
#define LIST(id) &fb_algorithm_##id,

ALGORITHMS (DECLARE)

static const FbAlgorithm *const algorithms[] = { ALGORITHMS (LIST) };

int
fb_registry_count (void)
{
  return FB_COUNT (algorithms);
}

const FbAlgorithm *
fb_registry_get (int index)
{
  return index >= 0 && index < fb_registry_count () ? algorithms[index] : NULL;
}

/* Not tolower(), for which I and i are different letters in Turkish. */
static int
ascii_lower (char c)
{
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool
same_name (const char *a, const char *b)
{
  for (; ascii_lower (*a) == ascii_lower (*b); a++, b++)
    if (*a == '\0')
      return true;
  return false;
}

const FbAlgorithm *
fb_registry_find (const char *name)
{
  for (int i = 0; i < fb_registry_count (); i++)
    if (same_name (algorithms[i]->name, name))
      return algorithms[i];
  return NULL;
}
