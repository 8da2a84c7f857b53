#pragma once

#include "canvas/panel/fb-panel-scene.h"

struct FbPanelScene
{
  const FbModel *model;
  FbPanelTypes *types;
  FbId panel;
  GHashTable *by_id; /* owns the pieces */
  GPtrArray *pieces, *parts;
  guint stamp;

  GArray *feeds;
  guint fed_stamp;
  GHashTable *borrowers; /* the instruments whose alarm is not their own */
};
