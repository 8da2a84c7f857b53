/* What is inside panels and symbols. Needs no GTK. */
#pragma once

#include "canvas/panel/fb-panel-types.h"
#include "widgets-lib/instruments/fb-instrument.h"

#define FB_SYMBOL_MOST_PARTS 1000

const FbModel *fb_panel_types_get_model (FbPanelTypes *self);

/* The instruments of a panel or a symbol, from back to front.
 * Returns: (transfer none): of FbItem, good until the next edit. */
const GPtrArray *fb_panel_types_list_members (FbPanelTypes *self, FbId container);

/* Where an instrument is: `box` is turned clockwise about its centre. */
typedef struct
{
  FbRect box;
  double angle_deg;
} FbPanelPlace;

/* @type may be NULL. */
FbPanelPlace fb_panel_get_place (const FbItem *instrument, const FbInstrumentType *type);

/* @point of the box as it would be upright, once it is turned; and back. */
FbPoint fb_panel_place_turn (FbPanelPlace self, FbPoint point);
FbPoint fb_panel_place_unturn (FbPanelPlace self, FbPoint point);
FbRect fb_panel_place_get_bounds (FbPanelPlace self);

/* The number that @key of an item has, or 0. */
double fb_panel_get_number (const FbItem *item, const char *key);
gboolean fb_panel_is_on (const FbItem *item, const char *key);

/* Whether @name is something that a binding of @kind can have. */
gboolean fb_panel_check_binding (const FbModel *model, FbTakes kind, const char *name, GError **error);

/* Whether @key says what or where an item of @kind is, and so is no property of a type. */
gboolean fb_panel_is_own_key (FbItemKind kind, const char *key);

/* If a symbol's @parameter stands for @value, or for the module that it is a port of: what is left of @value,
 * such as "" or ".out". Else NULL. */
const char *fb_parameter_match (const char *parameter, const char *value);

/* Whether some parameter of @symbol stands for @value. */
gboolean fb_symbol_has_parameter (const FbItem *symbol, const char *value);

/* The library's and SVG instruments that draw @item at @place, from back to front. What cannot be drawn gives
 * one that says why, and a bad value marks its instrument as broken. Returns: (transfer full). */
GPtrArray *fb_panel_build (FbPanelTypes *types, const FbItem *item, FbPanelPlace place);

/* Gives every binding a good value, for a picture of an instrument that is not live. */
void fb_panel_pose (FbInstrument *instrument);

/* "x,y x,y ...", for each of @points times @scale. Returns: (transfer full). */
char *fb_panel_print_points (const FbPoint *points, guint n_points, double scale);
