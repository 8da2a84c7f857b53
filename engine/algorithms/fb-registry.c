#include "engine/algorithms/fb-registry.h"

/* In the palette's order. Each is the first argument of an FB_DEFINE_ macro. */
/* clang-format off */
#define ALGORITHMS(X) \
  X (pid) \
  X (constant) \
  X (step) \
  X (sine) \
  X (noise) \
  X (lag) \
  X (integrator) \
  X (delay) \
  X (lead_lag) \
  X (second_order) \
  X (transfer_function) \
  X (unit_delay) \
  X (equations) \
  X (gain) \
  X (sum) \
  X (subtract) \
  X (product) \
  X (divide) \
  X (curve) \
  X (limit) \
  X (rate_limit) \
  X (min) \
  X (max) \
  X (switch) \
  X (and) \
  X (or) \
  X (not) \
  X (above) \
  X (latch) \
  X (on_delay) \
  X (off_delay)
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
