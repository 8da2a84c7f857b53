/* The geometry of one item on the diagram. Corners and pins lie on the grid. */
#pragma once

#include "canvas/diagram/fb-labels.h"

#define FB_GLYPH_SIZE 34
#define FB_PORT_INSET 6
#define FB_NOTE_INSET 12
#define FB_FRAME_HEADING 30
#define FB_CAPTION_LINE 13

typedef enum
{
  FB_FORM_MODULE,
  FB_FORM_INSTANCE,
  FB_FORM_VARIABLE,
  FB_FORM_PORT, /* of a composite, seen from inside */
  FB_FORM_NOTE,
  FB_FORM_FRAME,
} FbForm;

/* A port that is drawn, or the one pin of a variable's block. */
typedef struct
{
  FbPoint at;
  FbRef port;   /* its module and key, or the variable */
  FbRef source; /* the `port` of the pin that feeds it, if any; an output's own */
  int index;    /* in the module's shape */
  FbType type;
  gboolean is_output;
  int facing;        /* 1 on the right of its block, and -1 on the left */
  guint n_readers;   /* of an output, on its own sheet */
  float label_width; /* of an output's live value, or of an input's constant; or 0 */
  float tag_width;   /* of an output's tag, or 0 */
  float link_width;  /* of its connector to other sheets, or 0 */
} FbPin;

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
  FbPoint glyph;  /* its centre */
  int n_pins;
  FbPin pins[];
} FbDiagramBlock;

/* Whether @item is drawn as a block. A variable that has a writer is only a label on its wire,
 * unless it is a port. */
gboolean fb_diagram_block_is_needed (const FbItem *item);

/* The block is at 0, 0. Free it with g_free(). */
FbDiagramBlock *fb_diagram_block_new (const FbModel *model, const FbItem *item);

FbDiagramBlock *fb_diagram_block_copy (const FbDiagramBlock *self);

/* Whether it is a module with no wire in or out. */
gboolean fb_diagram_block_is_unwired (const FbDiagramBlock *self);

static inline gboolean
fb_diagram_block_is_module (const FbDiagramBlock *self)
{
  return self->form == FB_FORM_MODULE || self->form == FB_FORM_INSTANCE;
}

/* Puts it on the grid point that is nearest to @origin. */
void fb_diagram_block_move (FbDiagramBlock *self, FbPoint origin);

/* Whether wires would see no difference between them. */
gboolean fb_diagram_block_equal (const FbDiagramBlock *a, const FbDiagramBlock *b);

/* Returns NULL if that port is not drawn. */
const FbPin *fb_diagram_block_find_pin (const FbDiagramBlock *self, GQuark key);

/* Its first output or its first input, or NULL. */
const FbPin *fb_diagram_block_get_first (const FbDiagramBlock *self, gboolean output);

/* Each is empty if the pin has no such text. */
FbRect fb_pin_get_label (const FbPin *self);
FbRect fb_pin_get_tag (const FbPin *self);
FbRect fb_pin_get_link (const FbPin *self);

/* The variable that the pin is bound to. */
FbRef fb_pin_get_variable (const FbPin *self, const FbModel *model);
