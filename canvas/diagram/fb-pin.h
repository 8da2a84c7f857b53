/* A port as it is drawn, with what is written beside it. */
#pragma once

#include "canvas/diagram/fb-labels.h"
#include "canvas/diagram/fb-pipework.h"

#define FB_PLATE_INSET 8

/* A pipe is routed as a wire is. Of the fluid ports that it joins on one sheet, one is its root, and counts
 * as an output that feeds the others, whichever way the fluid goes. */
typedef struct
{
  FbPoint at;
  FbRef port;   /* its module and key, or the variable */
  FbRef source; /* the `port` of the pin that feeds it, if any; an output's own */
  int index;    /* in the module's shape */
  FbType type;
  gboolean is_output;
  gboolean is_inset; /* its label is on its block's plate */
  float inset;       /* from it to where that label ends */
  FbEnd end;
  int facing;        /* 1 on the right of its block, and -1 on the left */
  int facing_down;   /* 1 below it, and -1 above; a junction faces no way */
  guint n_readers;   /* of an output, on its own sheet */
  float label_width; /* of an output's live value, or of an input's constant; or 0 */
  float tag_width;   /* of an output's tag, or 0 */
  float link_width;  /* of its connector to other sheets, or 0 */
} FbPin;

#define FB_LINK_PIPE_POINTS 4

/* These make a pin at 0, 0. */
FbPin fb_pin_for_port (const FbModel *model, const FbItem *module, int index);
FbPin fb_pin_for_variable (const FbModel *model, const FbItem *variable);

static inline gboolean
fb_pin_is_fluid (const FbPin *self)
{
  return self->type == FB_FLUID;
}

/* Whether a wire or a pipe leads to it. */
static inline gboolean
fb_pin_is_joined (const FbPin *self)
{
  return self->is_output ? self->n_readers > 0 || self->link_width > 0 : self->source.id != 0;
}

/* Whether `disconnect` would take a wire or a pipe off it. */
static inline gboolean
fb_pin_can_part (const FbPin *self)
{
  return self->source.id && (!self->is_output || self->end == FB_END_INLET || self->end == FB_END_OUTLET);
}

/* The point at @distance in front of it. */
static inline FbPoint
fb_pin_get_front (const FbPin *self, double distance)
{
  return (FbPoint){ self->at.x + self->facing * distance, self->at.y + self->facing_down * distance };
}

/* Of its label. */
static inline FbAlign
fb_pin_get_alignment (const FbPin *self)
{
  return self->facing > 0 && !self->is_inset ? FB_ALIGN_LEFT : FB_ALIGN_RIGHT;
}

/* Each is empty if the pin has no such text. */
FbRect fb_pin_get_label (const FbPin *self);
FbRect fb_pin_get_tag (const FbPin *self);
FbRect fb_pin_get_link (const FbPin *self);

/* The pipe from a fluid pin to its connector. Returns 1 if that lies to the right of the last point, and -1
 * if it lies to the left. */
int fb_pin_trace_link (const FbPin *self, FbPoint points[FB_LINK_PIPE_POINTS]);

/* The variable whose value it stands for: that of a fluid pin is a pressure. */
FbRef fb_pin_get_signal (const FbPin *self, const FbModel *model);

/* The variable that the pin is bound to. */
FbRef fb_pin_get_variable (const FbPin *self, const FbModel *model);
