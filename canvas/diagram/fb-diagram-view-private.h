/* Shared by the files of FbDiagramView. They keep references and IDs, never blocks or pins. */
#pragma once

#include "canvas/diagram/fb-diagram-view.h"
#include "canvas/diagram/fb-scene.h"
#include "canvas/diagram/fb-stretches.h"
#include "canvas/fb-surface.h"
#include "canvas/fb-truths.h"

#define FB_WIRE_REACH 5 /* pixels */

/* A wire that is being drawn, from a variable or from an input; or a pipe. */
typedef struct
{
  gboolean active;
  FbRef variable;  /* what it carries, if that end is fixed */
  FbRef input;     /* what it feeds, if that end is fixed */
  FbRef pipe;      /* the fluid port that it starts from, if it is a pipe */
  FbRef lifted;    /* the input that it was pulled off, if any */
  gboolean is_tag; /* it is a dragged tag, and has no line */
  FbPoint pointer;
  FbPin tee; /* where the pointer is on a pipe */
} FbWiring;

struct _FbDiagramView
{
  FbSurface parent_instance;

  FbPage page;
  FbScene *scene;
  FbWatch *watch;
  FbTruths *truths;
  GArray *watched; /* of FbRef */
  guint route_more;
  gboolean shows_order;
  gboolean turns_are_stale;
  gboolean is_tidied;     /* the next edit lays the whole sheet out anew */
  gboolean stores_layout; /* an edit that does so is under way */

  FbRef selected_wire; /* the input that it feeds, or the output whose label was chosen */
  guint n_beyond;      /* if that is a pipe, it tells the leg; see FbLeg */
  FbRef hovered;       /* a pin */
  FbWiring wiring;
  FbNet *sketch; /* the line of `wiring`, as it was last drawn */
  FbPoint sketch_end;
  GArray *gripped;       /* the way of the selected wire, while it is dragged */
  GArray *bent;          /* and what has become of it */
  FbDiagramBlock *ghost; /* where a block from the palette would land */
};

/* A distance on the sheet that is @pixels on the screen. */
static inline double
fb_diagram_view_reach (FbDiagramView *self, double pixels)
{
  return pixels / fb_surface_get_viewport (FB_SURFACE (self))->zoom;
}

/* fb-diagram-actions.c */
void fb_diagram_view_install_actions (FbDiagramViewClass *klass);
void fb_diagram_view_delete_selection (FbSurface *surface);

/* Adds what @word stands for (see fb-addition.h) at @centre: into the wire there, or else clear of blocks. */
void fb_diagram_view_add_at (FbDiagramView *self, const char *word, FbPoint centre);

/* If @changes give a block of the page another algorithm, says which wires were lost. */
void fb_diagram_view_tell_of_cut_wires (FbDiagramView *self, const FbChanges *changes);

/* Asks what to add there. */
void fb_diagram_view_choose_addition (FbDiagramView *self, FbPoint centre);

/* Asks what equipment to add at @point, on a pipe from the port @anchor. */
void fb_diagram_view_choose_equipment (FbDiagramView *self, FbRef anchor, FbPoint point);

/* fb-diagram-flow.c */

/* Adds to @variables, of FbRef, what is shown of the pipes in @area. */
void fb_diagram_view_list_flows (FbDiagramView *self, FbRect area, GArray *variables);
void fb_diagram_view_paint_flows (FbDiagramView *self, GtkSnapshot *snapshot, FbRect area);

/* The flow in the pipe of @pin where it is nearest to @point, whichever way it goes. */
FbReading fb_diagram_view_read_flow (FbDiagramView *self, const FbPin *pin, FbPoint point);

/* fb-diagram-live.c */
void fb_diagram_view_prepare (FbSurface *surface, FbRect area);
void fb_diagram_view_overlay (FbSurface *surface, GtkSnapshot *snapshot);

/* What a variable of the page is in the run; none on a composite's page that has no instance. */
FbRef fb_diagram_view_get_live (FbDiagramView *self, FbRef variable);
FbReading fb_diagram_view_read (FbDiagramView *self, const FbPin *pin);

/* The command that turns a station's switch @on or off; NULL if @pin is no such thing. Returns: (transfer
 * full). */
char *fb_diagram_view_dup_switching (FbDiagramView *self, const FbPin *pin, gboolean on);

/* fb-diagram-hints.c */
void fb_diagram_view_paint_hints (FbDiagramView *self, GtkSnapshot *snapshot);

/* fb-diagram-pointer.c */
void fb_diagram_view_install_pointer (FbSurfaceClass *klass);
void fb_diagram_view_select_wire (FbDiagramView *self, FbRef pin);

/* Selects the wire to @input, or the leg of its pipe at @point. */
void fb_diagram_view_select_at (FbDiagramView *self, const FbPin *input, FbPoint point);

/* The pin that a press at @point would take hold of; the input of the wire there; the pin of the connector
 * there. Each may be NULL. */
const FbPin *fb_diagram_view_pick_pin (FbDiagramView *self, FbPoint point);
const FbPin *fb_diagram_view_pick_wire (FbDiagramView *self, FbPoint point);
const FbPin *fb_diagram_view_pick_link (FbDiagramView *self, FbPoint point);

/* The input that a variable's block would be wired to if it were let go at @point, or NULL. */
const FbPin *fb_diagram_view_find_socket (FbDiagramView *self, const FbDiagramBlock *block, FbPoint point);

/* fb-diagram-wiring.c */
void fb_diagram_view_begin_wire (FbDiagramView *self, const FbPin *pin);
void fb_diagram_view_drag_wire (FbDiagramView *self, FbPoint point);
void fb_diagram_view_end_wire (FbDiagramView *self, gboolean apply);
void fb_diagram_view_check_wiring (FbDiagramView *self);
void fb_diagram_view_paint_wiring (FbDiagramView *self, GtkSnapshot *snapshot);

/* fb-diagram-menu.c */
GMenuModel *fb_diagram_view_create_menu (FbSurface *surface, FbPoint point);

/* Goes to the other end of @pin's connector, or asks which. */
void fb_diagram_view_follow_link (FbDiagramView *self, const FbPin *pin, FbPoint point);

/* Adds an item that activates @action with the string @target. @label is shown as it is. */
void fb_menu_add_plain (GMenu *menu, const char *label, const char *action, const char *target);

/* fb-diagram-tooltip.c */
gboolean fb_diagram_view_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                        GtkTooltip *tooltip);

/* fb-diagram-drop.c */
void fb_diagram_view_add_drag_and_drop (FbDiagramView *self);
