/* What must hold for every algorithm. The standard library's tests and `flyball-cli check-library` both run
 * these. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

typedef struct
{
  const char *name; /* one word, which is not translated */

  /* @algorithm is in the registry. @options is command text for its module, such as `n=3`, and may be empty.
   * The error says what is wrong, and the usual remedy. */
  gboolean (*run) (const FbAlgorithm *algorithm, const char *options, GError **error);
} FbCheck;

/* Ends with a NULL name. */
extern const FbCheck fb_checks[];
