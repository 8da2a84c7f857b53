/* Shared by the files of FbDiagramView. They keep references and IDs, never blocks or pins. */
#pragma once

#include "canvas/diagram/fb-diagram-view.h"
#include "canvas/diagram/fb-scene.h"
#include "canvas/fb-surface.h"

/* A wire that is being drawn, from a variable or from an input. */
typedef struct
{
  gboolean active;
  FbRef variable;  /* what it carries, if that end is fixed */
  FbRef input;     /* what it feeds, if that end is fixed */
  FbRef lifted;    /* the input that it was pulled off, if any */
  gboolean is_tag; /* it is a dragged tag, and has no line */
  FbPoint pointer;
} FbWiring;

struct _FbDiagramView
{
  FbSurface parent_instance;

  FbPage page;
  FbScene *scene;
  FbWatch *watch;
  GArray *watched; /* of FbRef */
  guint route_more;

  FbRef selected_wire; /* the input that it feeds */
  FbRef hovered;       /* a pin */
  FbWiring wiring;
  FbDiagramBlock *ghost; /* where a block from the palette would land */

  char *refusal;
  FbPoint refusal_at;
  guint refusal_timeout;
};

/* A distance on the sheet that is @pixels on the screen. */
static inline double
fb_diagram_view_reach (FbDiagramView *self, double pixels)
{
  return pixels / fb_surface_get_viewport (FB_SURFACE (self))->zoom;
}

void fb_diagram_view_add (FbDiagramView *self, FbItemKind kind, const FbAlgorithm *algorithm, FbPoint centre,
                          gboolean avoid);

/* The pin that a press at @point would take hold of, or NULL. */
const FbPin *fb_diagram_view_pick_pin (FbDiagramView *self, FbPoint point);

/* fb-diagram-live.c */
void fb_diagram_view_prepare (FbSurface *surface, FbRect area);
void fb_diagram_view_overlay (FbSurface *surface, GtkSnapshot *snapshot);

/* Shows why something was refused, at that place, for a while; NULL takes it away. */
void fb_diagram_view_show_refusal (FbDiagramView *self, const char *reason, FbPoint at);
void fb_diagram_view_paint_callout (FbDiagramView *self, GtkSnapshot *snapshot, const char *text, FbPoint at,
                                    gboolean is_refusal);

/* fb-diagram-wiring.c */
void fb_diagram_view_begin_wire (FbDiagramView *self, const FbPin *pin);
void fb_diagram_view_drag_wire (FbSurface *surface, FbPoint point);
void fb_diagram_view_end_wire (FbSurface *surface, gboolean apply);
void fb_diagram_view_check_wiring (FbDiagramView *self);
void fb_diagram_view_paint_wiring (FbDiagramView *self, GtkSnapshot *snapshot);

/* fb-diagram-menu.c */
GMenuModel *fb_diagram_view_create_menu (FbSurface *surface, FbPoint point);
gboolean fb_diagram_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                        GtkTooltip *tooltip);

/* Adds an item that activates @action with the string @target. @label is shown as it is. */
void fb_menu_add_plain (GMenu *menu, const char *label, const char *action, const char *target);

/* fb-diagram-drop.c */
void fb_diagram_view_add_drag_and_drop (FbDiagramView *self);
