/* One thing that the finder has found, and what can be done with it. */
#pragma once

#include "engine/query/fb-catalog.h"

#include <gio/gio.h>

typedef enum
{
  FB_VERB_OPEN, /* shows it, adds it or does it */
  FB_VERB_TREND,
  FB_VERB_WATCH,
  FB_VERB_USES,
  FB_N_VERBS
} FbVerb;

typedef struct
{
  int score;
  char *title, *detail;
  const char *kind, *open_label; /* translated */
  const FbAlgorithm *picture;    /* or NULL, and then it has an icon */
  const char *icon;
  FbRef variable; /* whose live value it shows, or none */

  /* The window's action for each verb, or NULL. */
  char *actions[FB_N_VERBS];
  GVariant *targets[FB_N_VERBS];
} FbResult;

/* The best @limit matches of @typed in @catalog and among the labels of @menu, which may be NULL. Actions
 * that are disabled in @window are left out. With nothing typed, they are the sheets and the actions.
 * Returns: (transfer full): of FbResult. */
GPtrArray *fb_results_find (const FbCatalog *catalog, GMenuModel *menu, GActionGroup *window,
                            const char *typed, guint limit, guint *n_found);
