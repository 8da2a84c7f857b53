/* The geometry of one item on the diagram. Corners and pins lie on the grid. */
#pragma once

#include "canvas/diagram/fb-pin.h"

#define FB_GLYPH_SIZE 34
#define FB_JUNCTION_SIZE 20
#define FB_PORT_INSET 6
#define FB_NOTE_INSET 12
#define FB_FRAME_HEADING 30
#define FB_CAPTION_LINE 13

typedef enum
{
  FB_FORM_MODULE,
  FB_FORM_INSTANCE,
  FB_FORM_EQUIPMENT, /* its body is its symbol */
  FB_FORM_JUNCTION,  /* a Node */
  FB_FORM_VARIABLE,
  FB_FORM_PORT, /* of a composite, seen from inside */
  FB_FORM_NOTE,
  FB_FORM_FRAME,
} FbForm;

typedef struct
{
  FbRect bounds; /* of all its parts */
  FbId id;
  FbForm form;
  gboolean is_flipped;
  gboolean floats; /* wires take no notice of it */
  guint route_hash;
  FbPoint origin;
  FbRect body;
  FbRect title;   /* a module's name or a port's role, above it; a frame's heading */
  FbRect caption; /* a module's coefficients, below it */
  FbRect plate;   /* the signal ports of equipment, above it */
  FbPoint glyph;  /* its centre */
  int n_pins;
  FbPin pins[];
} FbDiagramBlock;

/* Whether @item is drawn as a block. A variable that has a writer is only a label on its wire,
 * unless it is a port, and a bare Node is only a pipe. */
gboolean fb_diagram_block_is_needed (const FbItem *item);

/* The block is at 0, 0. Free it with g_free(). */
FbDiagramBlock *fb_diagram_block_new (const FbModel *model, const FbItem *item);

/* With nothing filled in but what any block has. */
FbDiagramBlock *fb_diagram_block_allocate (const FbItem *item, FbForm form, int n_pins);

FbDiagramBlock *fb_diagram_block_copy (const FbDiagramBlock *self);

/* Whether it is a module with no wire in or out. */
gboolean fb_diagram_block_is_unwired (const FbDiagramBlock *self);

static inline gboolean
fb_diagram_block_is_plant (const FbDiagramBlock *self)
{
  return self->form == FB_FORM_EQUIPMENT || self->form == FB_FORM_JUNCTION;
}

static inline gboolean
fb_diagram_block_is_module (const FbDiagramBlock *self)
{
  return self->form == FB_FORM_MODULE || self->form == FB_FORM_INSTANCE || fb_diagram_block_is_plant (self);
}

/* Mirrors it where it stands. */
void fb_diagram_block_flip (FbDiagramBlock *self);

/* Puts it on the grid point that is nearest to @origin. */
void fb_diagram_block_move (FbDiagramBlock *self, FbPoint origin);

/* Whether wires would see no difference between them. */
gboolean fb_diagram_block_equal (const FbDiagramBlock *a, const FbDiagramBlock *b);

/* Returns NULL if that port is not drawn. */
const FbPin *fb_diagram_block_find_pin (const FbDiagramBlock *self, GQuark key);

/* Its first output or its first input that is a signal, or NULL. */
const FbPin *fb_diagram_block_get_first (const FbDiagramBlock *self, gboolean output);
