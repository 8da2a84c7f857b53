/* Tries an algorithm's options without a model, so that an editor can mark a mistake. Any thread. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

typedef struct
{
  int option;     /* -1 if the algorithm did not say which */
  int start, end; /* bytes of that option's text, on character boundaries; equal if it is empty */
  char *message;  /* translated */
} FbOptionFault;

/* @options has FB_MAX_OPTIONS entries, each NULL for the preset. Returns FALSE if they are refused, and
 * fills in @fault, whose message the caller frees. Ports are taken to be at their presets and the
 * step to be 1 s, so a model may still refuse what passes here. */
gboolean fb_algorithm_check_options (const FbAlgorithm *algorithm, const char *const *options,
                                     FbOptionFault *fault);

void fb_option_fault_clear (FbOptionFault *fault);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (FbOptionFault, fb_option_fault_clear)
