/* The engine's side of FbSetup. Algorithms do not include this. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

/* The engine fills in the first part, calls `describe` or `configure`, and takes the second. */
struct FbSetup
{
  const char *options[FB_MAX_OPTIONS];
  const double *constants; /* one for each port */
  double step_s;
  guint64 stream;

  GArray *ports; /* of FbPort, the descriptor's own first; the text of added ones is interned */
  size_t n_memory;
  struct FbArena *arena; /* NULL unless it has processes; to be freed with g_free() */
  gboolean reads_clock;
  void *config;
  void (*free_config) (void *);
  char *refusal;
  gboolean points; /* whether the refusal is about `range` of `option` */
  int option;
  FbTextRange range;
};

/* Frees what the engine has not taken. */
void fb_setup_clear (FbSetup *setup);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbSetup, fb_setup_clear)
