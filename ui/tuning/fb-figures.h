/* The numbers of a result, side by side on cards, and its warnings. */
#pragma once

#include "engine/model/fb-model.h"

#include <gtk/gtk.h>

typedef struct
{
  const char *name, *label;
  double value, before; /* NAN if it is not known */
  const char *unit;     /* or NULL */
  const char *endless;  /* what INFINITY means; or NULL */
  const char *remark;   /* follows the value, in small print; or NULL */
  const char *help;     /* or NULL */
  gboolean is_cost;     /* less is better, so a change is marked as good or bad */
  gboolean is_share;    /* it is itself a percentage, so its change is not given as one */
} FbShownFigure;

/* Appends a card to @box, and returns what takes its figures. */
GtkWidget *fb_add_figures (GtkWidget *box, const char *title);
void fb_figures_add (GtkWidget *figures, const FbShownFigure *figure);

/* Those that follow each other share one banner. */
void fb_add_warning (GtkWidget *box, const char *text);

/* With no more than @n_digits significant digits. Returns: (transfer full). */
char *fb_format_rounded (double value, int n_digits);

/* That of the variable or port, or NULL. */
const char *fb_find_unit (const FbModel *model, const char *tag);
