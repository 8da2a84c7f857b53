/* The colours of a sheet. Needs no GTK. */
#pragma once

#include <cairo.h>
#include <glib.h>

/* 0xRRGGBBAA */
typedef guint32 FbColour;

typedef struct
{
  FbColour paper, grid, major_grid;
  FbColour ink, faint_ink;
  FbColour block, outline, shadow, tag;
  FbColour note, note_outline, frame, frame_outline;
  FbColour composite, composite_outline, link, loop;
  FbColour wire, value, lit;
  FbColour pipe, flow, plate;
  FbColour accent, accent_wash, fault, on_fault;
} FbTheme;

const FbTheme *fb_theme_get (gboolean dark);

void fb_set_colour (cairo_t *cr, FbColour colour);
