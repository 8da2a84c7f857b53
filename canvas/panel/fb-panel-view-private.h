/* Shared by the files of FbPanelView. */
#pragma once

#include "canvas/fb-truths.h"
#include "canvas/panel/fb-panel-edits.h"
#include "canvas/panel/fb-panel-view.h"
#include "canvas/panel/fb-pipes.h"
#include "widgets-lib/instruments/fb-panel-picture.h"

/* An instrument of the scene, in a form that outlives an edit. */
typedef struct
{
  FbId id; /* 0 for none */
  guint index;
} FbPartKey;

typedef enum
{
  FB_TOOL_NONE,
  FB_TOOL_RESIZE,
  FB_TOOL_TURN,
  FB_TOOL_RESHAPE,
  FB_TOOL_PIPE,
} FbToolKind;

typedef struct
{
  FbToolKind kind;
  FbId id;
  guint grip;
  FbPanelPlace start, place;
  GArray *start_route, *route;
  FbJoint from, to;
  GArray *members; /* of FbMember, if it works on several pieces; `id` is then 0 */
} FbPanelTool;

struct _FbPanelView
{
  FbSurface parent_instance;

  FbId panel;
  FbPanelMode mode;
  FbPanelScene *scene; /* NULL while there is no session */
  FbId outlined;

  FbWatch *watch;
  gboolean reveals;
  FbTruths *truths; /* NULL unless it does */
  guint watched_stamp;
  GHashTable *recordings; /* by part */
  gboolean blinks;
  guint blinker;

  FbPanelPicture *picture;
  FbPanelLook look;
  FbPanelViewport pictured;
  FbRect drawn_edge;

  FbId entered; /* the leader of the group whose members are selected one by one */
  FbPanelTool tool;
  gboolean draws_pipe;
  FbId hovered;        /* whose nozzles are shown */
  FbId receiver;       /* of the tag that is dragged */
  FbInstrument *ghost; /* of the type that is dragged */

  GPtrArray *controls;
  FbPartKey held;    /* by the pointer or by a key */
  guint held_key;    /* 0 for the pointer */
  FbRef pressed;     /* the momentary button that is down */
  FbOperation asked; /* for `held`, once that is let go */
  GtkWidget *prompt;
  GtkRoot *root;
};

static inline double
fb_panel_view_get_pixel (FbPanelView *self)
{
  return 1 / fb_surface_get_viewport (FB_SURFACE (self))->zoom;
}

/* fb-panel-view.c */
FbInstrument *fb_panel_view_get_part (FbPanelView *self, FbPartKey key); /* or NULL */
FbRect fb_part_get_bounds (const FbInstrument *part);

/* The front one at @point, of those that @suits. */
FbPartKey fb_panel_view_find_part (FbPanelView *self, FbPoint point,
                                   gboolean (*suits) (const FbInstrument *));

/* fb-panel-live.c: `follow` comes after each change of the scene, before it is drawn or operated. */
void fb_panel_view_start_watching (FbPanelView *self, FbSession *session);
void fb_panel_view_stop_watching (FbPanelView *self);
void fb_panel_view_follow (FbPanelView *self);
void fb_panel_view_update_blinker (FbPanelView *self);
void fb_panel_view_fit_pens (FbPanelView *self);

/* fb-panel-paint.c */
void fb_panel_view_install_painting (FbSurfaceClass *klass);

/* fb-panel-truths.c */
void fb_panel_view_paint_truths (FbPanelView *self, GtkSnapshot *snapshot);

/* fb-panel-tools.c */
void fb_panel_view_install_tools (FbSurfaceClass *klass);
void fb_panel_view_paint_tools (FbPanelView *self, GtkSnapshot *snapshot);

/* fb-panel-drop.c */
void fb_panel_view_add_drag_and_drop (FbPanelView *self);

/* An instrument of @type, for @tag unless that is NULL, centred on @point or as near as there is room. */
void fb_panel_view_add_at (FbPanelView *self, const char *type, const char *tag, FbPoint point,
                           gboolean finds_room);

/* fb-panel-actions.c */
void fb_panel_view_install_actions (FbPanelViewClass *klass);

/* fb-panel-menu.c */
GMenuModel *fb_panel_view_create_menu (FbSurface *surface, FbPoint point);
gboolean fb_panel_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip);

/* The first tag that @part shows. Returns: (transfer full) (nullable). */
char *fb_panel_view_dup_tag (FbPanelView *self, const FbInstrument *part);

/* fb-panel-controls.c: the pointer and the keys while the controls work. */
void fb_panel_view_add_controllers (FbPanelView *self);
void fb_panel_view_renew_controls (FbPanelView *self);
void fb_panel_view_show_controls (FbPanelView *self); /* after new values */
void fb_panel_view_place_controls (FbPanelView *self);
void fb_panel_view_focus_control (FbPanelView *self, FbPartKey key);
FbPartKey fb_panel_view_get_focused (FbPanelView *self);

/* Focuses the next control, or with a @step of -1 the last. Returns FALSE if there is none. */
gboolean fb_panel_view_tab (FbPanelView *self, int step);

/* Lets go of the control that is held, and closes any guard. */
void fb_panel_view_let_go (FbPanelView *self);

/* What a person would call it. Returns: (transfer none). */
const char *fb_part_get_name (const FbInstrument *part);

/* fb-panel-operate.c */
void fb_panel_view_carry_out (FbPanelView *self, FbPartKey key, FbOperation operation);
void fb_panel_view_lift (FbPanelView *self);
