/* The instruments of one panel or symbol, kept like the model and bound to its variables. Needs no GTK. */
#pragma once

#include "canvas/panel/fb-panel-symbols.h"
#include "engine/runtime/fb-reading.h"

/* Where a pipe may end. */
typedef struct
{
  FbPoint at;
  FbPoint way; /* in which a pipe leaves it, along one axis; 0,0 for any */
  enum
  {
    FB_JOINT_NONE,
    FB_JOINT_PIPE,
    FB_JOINT_NOZZLE,
  } kind;
} FbJoint;

/* An instrument item as it is shown. */
typedef struct
{
  FbId id;
  guint64 revision;             /* of the item */
  const FbInstrumentType *type; /* NULL if it is broken */
  FbPanelPlace place;
  FbId leader; /* the hindmost of its group; 0 if it has none */
  gboolean is_locked, is_held;
  GPtrArray *parts; /* of FbInstrument: one, or those of a symbol */

  /* From when it was first towed, until the release; else NULL. */
  GArray *rest_nozzles; /* of FbJoint */
  GArray *rest_route;   /* of a pipe, whose ends are now at `ends` */
  FbJoint ends[2];
} FbPiece;

typedef struct FbPanelScene FbPanelScene;

FbPanelScene *fb_panel_scene_new (const FbModel *model, FbId panel);
void fb_panel_scene_free (FbPanelScene *self);

/* After an edit. The pieces that it did not concern keep their instruments. */
void fb_panel_scene_update (FbPanelScene *self);

const FbModel *fb_panel_scene_get_model (const FbPanelScene *self);
FbPanelTypes *fb_panel_scene_get_types (const FbPanelScene *self);

/* NULL if the model has no such panel or symbol. */
const FbItem *fb_panel_scene_get_panel (const FbPanelScene *self);

/* The panel's edge; empty if there is no panel. */
FbRect fb_panel_scene_get_edge (const FbPanelScene *self);

/* Of FbPiece, and of FbInstrument, from back to front. */
const GPtrArray *fb_panel_scene_get_pieces (const FbPanelScene *self);
const GPtrArray *fb_panel_scene_get_parts (const FbPanelScene *self);
const FbPiece *fb_panel_scene_get (const FbPanelScene *self, FbId id);

/* The front piece at @point, even if it is invisible; or NULL. */
const FbPiece *fb_panel_scene_pick (const FbPanelScene *self, FbPoint point, gboolean with_locked);

/* The shift that takes @wanted to the nearest free place within the edge, or else a little aside. */
FbPoint fb_panel_scene_find_room (const FbPanelScene *self, FbRect wanted);

/* Shows a piece at @place, and with @points unless that is NULL, ahead of the model until the release. */
void fb_panel_scene_hold (FbPanelScene *self, FbId id, FbPanelPlace place, const char *points);
void fb_panel_scene_release (FbPanelScene *self);

/* Whether it is drawn along its `points`. */
gboolean fb_piece_is_pipe (const FbPiece *self);

/* ---- Live values ---- */

/* One binding with a value. */
typedef struct
{
  FbInstrument *instrument;
  int index;
  FbRef variable;
  int priority; /* of an alarm; else 0 */
} FbFeed;

/* Of FbFeed. An instrument with no alarm of its own has one after another for each alarm on its tags. They
 * change with fb_panel_scene_get_stamp(), as the parts do. */
const GArray *fb_panel_scene_get_feeds (FbPanelScene *self);
guint fb_panel_scene_get_stamp (const FbPanelScene *self);

typedef FbReading (*FbReadFunc) (gpointer user_data, FbRef variable);

/* Gives the instruments their values. Returns whether any of them blinks. */
gboolean fb_panel_scene_feed (FbPanelScene *self, FbReadFunc read, gpointer user_data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbPanelScene, fb_panel_scene_free)
