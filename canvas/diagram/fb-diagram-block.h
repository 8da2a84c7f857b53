/* The geometry of one item on the diagram. Corners and pins lie on the grid. */
#pragma once

#include "engine/model/fb-model.h"
#include "widgets-lib/fb-text.h"

#define FB_FONT_NAME ((FbFont){ 13, TRUE })
#define FB_FONT_TAG ((FbFont){ 11.5, TRUE })
#define FB_FONT_VALUE ((FbFont){ 12.5 })
#define FB_FONT_SMALL ((FbFont){ 11 })
#define FB_FONT_KIND ((FbFont){ 10 })
#define FB_FONT_NOTE ((FbFont){ 15 })

#define FB_GLYPH_SIZE 34
#define FB_PORT_INSET 6
#define FB_NOTE_INSET 12
#define FB_NOTE_WIDTH 240
#define FB_CAPTION_LINE 13

/* A port that is drawn, or the output of a variable's block. */
typedef struct
{
  FbPoint at;
  FbRef port;   /* its module and key, or the variable */
  FbRef source; /* the `port` of the pin that feeds it, if any; an output's own */
  int index;    /* in the module's shape */
  FbType type;
  gboolean is_output;
  float label_width; /* of an output's live value, or of an input's constant; or 0 */
  float tag_width;   /* of an output's tag, or 0 */
} FbPin;

typedef struct
{
  FbRect bounds; /* of all its parts */
  FbId id;
  FbItemKind kind;
  FbPoint origin;
  FbRect body;
  FbRect title;   /* a module's name, above it */
  FbRect caption; /* a module's coefficients, below it */
  FbPoint glyph;  /* its centre */
  int n_pins;
  FbPin pins[];
} FbDiagramBlock;

/* Whether @item is drawn as a block. A variable that has a writer is only a label on its wire. */
gboolean fb_diagram_block_is_needed (const FbItem *item);

/* The block is at 0, 0. Free it with g_free(). */
FbDiagramBlock *fb_diagram_block_new (const FbModel *model, const FbItem *item);

/* Puts it on the grid point that is nearest to @origin. */
void fb_diagram_block_move (FbDiagramBlock *self, FbPoint origin);

/* Whether wires would see no difference between them. */
gboolean fb_diagram_block_equal (const FbDiagramBlock *a, const FbDiagramBlock *b);

/* Returns NULL if that port is not drawn. */
const FbPin *fb_diagram_block_find_pin (const FbDiagramBlock *self, GQuark key);

/* Each is empty if the pin has no such text. */
FbRect fb_pin_get_label (const FbPin *self);
FbRect fb_pin_get_tag (const FbPin *self);

/* The variable that the pin is bound to. */
FbRef fb_pin_get_variable (const FbPin *self, const FbModel *model);

/* The pin that gives @variable its value: its writer, or else itself. */
FbRef fb_source_of (const FbModel *model, FbRef variable);

/* The lines below a module. Returns: (transfer full). */
GStrv fb_module_dup_caption (const FbItem *module);

/* The constant beside an input, or NULL if it is wired or has its preset. Returns: (transfer full). */
char *fb_module_dup_constant (const FbItem *module, int port);
