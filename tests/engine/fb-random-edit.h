#pragma once

#include "engine/model/fb-model.h"

/* One to three edit commands that use the names in @model. Many are refused, which is a test too.
 * Returns: (transfer full). */
char *fb_random_edit (GRand *rand, const FbModel *model);

/* A `record` of every output and named variable. Returns: (transfer full). */
char *fb_record_all (const FbModel *model);

/* A start from which most edits concern composites. */
#define FB_NESTED_MODEL                                                                                      \
  "module N1 Noise\nmodule N2 Lag in=N1.out out=N3\nmodule N4 Delay in=N3 time=0.3\ngroup N5 CN1 N2 N4 "     \
  "k=N2.k y=N4.out\n"                                                                                        \
  "module N6 CN1 in=N5.y\ngroup N7 CN2 N5 N6 z=N6.y\nmodule N8 CN2 in=N7.z\ntrend T N8/N5/N4.out N7/N6.y\n"

/* The same for pipes. */
#define FB_PIPED_MODEL                                                                                       \
  "module N21 Boundary p=0.2\nmodule N22 Pump from=N21\nmodule N23 CheckValve\nmodule N24 Valve\nmodule "    \
  "N25 Tank\n"                                                                                               \
  "module N26 Branch to=N21\npipe N22 N23\npipe N23 N24\npipe N24 N25\npipe N23 N26\ngroup N27 CN3 N22 "     \
  "N23\nmodule N28 CN3 from=N21\npipe N28 N24\n"

/* Without the last ID, which an undo does not give back. Returns: (transfer full). */
char *fb_print_items (const FbModel *model);

/* @expected is from fb_print_items(). */
void fb_assert_model (const FbModel *model, const char *expected);
